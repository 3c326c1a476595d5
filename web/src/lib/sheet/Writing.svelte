<script lang="ts">
  import Field from '$lib/ui/Field.svelte';
  import type { Manuscript } from './manuscript.svelte';

  interface Props {
    manuscript: Manuscript;
    label: string;
    placeholder: string;
  }

  let { manuscript, label, placeholder }: Props = $props();

  const { conflict, autosave } = $derived(manuscript);
  const standing = $derived.by(() => {
    if (conflict) return 'Not saved yet';
    if (autosave.trouble) return `Not saved yet. ${autosave.trouble} Your words are kept on this device.`;
    return autosave.unsaved ? 'Saving…' : 'Saved';
  });
</script>

<div class="stack tight">
  <Field {label} hint={standing}>
    <textarea
      rows="8"
      {placeholder}
      bind:value={() => manuscript.text, (text) => manuscript.write(text)}
      onfocus={() => manuscript.focus()}
      onblur={() => manuscript.blur()}></textarea>
  </Field>
  {#if conflict}
    <div class="callout warn stack tight" role="alert">
      <p><b>Someone else saved this while you were writing:</b></p>
      <blockquote>{conflict.text || '(They cleared it.)'}</blockquote>
      <div class="row">
        <button class="primary" onclick={() => manuscript.settle(`${conflict.text}\n\n${manuscript.text}`.trim())}>
          Keep both
        </button>
        <button onclick={() => manuscript.settle(manuscript.text)}>Keep only mine</button>
        <button onclick={() => manuscript.settle(conflict.text)}>Keep only theirs</button>
      </div>
    </div>
  {/if}
</div>

<style>
  textarea {
    min-height: 12rem;
    padding: var(--space-3) var(--space-4);
    font: 1.1875rem / 1.45 var(--serif);
    field-sizing: content;
  }

  blockquote {
    white-space: pre-wrap;
  }
</style>
