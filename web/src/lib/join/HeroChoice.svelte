<script lang="ts">
  import Portrait from '$lib/ui/Portrait.svelte';

  interface Props {
    name: string;
    caption: string;
    text?: string;
    portrait?: string;
    /** What a tap does, where it does more than open the hero. */
    verb?: string;
    onclick: () => void;
  }

  let { name, caption, text, portrait, verb, onclick }: Props = $props();

  const id = $props.id();
</script>

<div class="button choice">
  <span class="row nowrap">
    <Portrait {name} src={portrait} size={52} />
    <span class="grow">
      <span class="name">{name}</span>
      <span id="{id}-caption" class="muted small">{caption}</span>
    </span>
    {#if verb}<b>{verb}</b>{/if}
  </span>
  {#if text}<span class="flavour">{text}</span>{/if}
  <button class="cover" aria-label={verb ? `${verb} ${name}` : name} aria-describedby="{id}-caption" {onclick}></button>
</div>

<style>
  .choice {
    gap: var(--space-2);
    height: 100%;
    border-color: var(--rule);
    border-radius: var(--radius-l);
    box-shadow: var(--shadow);
  }

  .name {
    display: block;
    font: 600 var(--text-l) / 1.2 var(--serif);
  }

  b {
    color: var(--accent);
  }

  .flavour {
    display: -webkit-box;
    overflow: hidden;
    font-size: 1rem;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
