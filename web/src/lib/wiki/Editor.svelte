<script lang="ts">
  import { goto } from '$app/navigation';
  import { api, ApiFailure, settle } from '$lib/api/client';
  import type { WikiPage } from '$lib/api/types';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Button, Switch, toasts } from '$lib/ui';
  import { untrack } from 'svelte';
  import { wikiUrl } from './addresses';
  import { draftOf } from './draft';
  import Prose from './Prose.svelte';
  import { fetchPreview, WIKI } from './requests';
  import Source from './Source.svelte';
  import { watch } from './watch.svelte';

  /** The page as it stood when the editor opened. */
  let { page }: { page: WikiPage } = $props();

  const CONFLICT_MARK = /^(<{7} Yours|>{7} Theirs)$/m;

  const room = useRoom();
  const { title, text: original } = untrack(() => page);
  const draft = draftOf(room, title);
  const kept = draft.read();
  const back = wikiUrl(room, '', { page: title, redirect: 'no' });
  let text = $state(kept?.text ?? original ?? '');
  let base = $state(kept?.base ?? original ?? '');
  let comment = $state('');
  let secret = $state(kept?.secret ?? false);
  let isResumed = $state(!!kept);
  let isKept = $state(true);
  let busy = $state(false);
  let failure = $state.raw<ApiFailure>();
  const hasConflict = $derived(CONFLICT_MARK.test(text) && !CONFLICT_MARK.test(base));
  const preview = watch(room, () => fetchPreview.bind(null, room, title, text), 250);

  $effect(() => {
    if (text === base) draft.drop();
    else isKept = draft.keep({ text, base, secret });
  });

  async function save(event: Event) {
    event.preventDefault();
    if (busy || hasConflict) return;
    busy = true;
    const body = { title, text, base, comment, secret };
    const answer = await settle(api.PUT(`${WIKI}/page`, { params: room.params, body }));
    busy = false;
    failure = answer instanceof ApiFailure ? answer : undefined;
    if (answer instanceof ApiFailure) return;
    if (answer.outcome === 'conflict') {
      [text, base] = [answer.marked, answer.theirs];
      return;
    }
    if (answer.merged) toasts.notice('Someone else had changed the page. Both edits are in it.');
    draft.drop();
    await goto(back, { replaceState: true });
  }

  function startAgain() {
    [text, base, isResumed] = [original ?? '', original ?? '', false];
  }
</script>

<PageTitle title="Editing {title}" />

<div class="stack editor">
  <h1>{original == null ? 'Writing' : 'Editing'} {title}</h1>
  {#if hasConflict}
    <p class="callout danger" role="alert" {@attach (box) => box.scrollIntoView({ block: 'nearest' })}>
      Someone else has changed the same lines. Both versions are below, between <code>
        &lt;&lt;&lt;&lt;&lt;&lt;&lt; Yours
      </code>
      and <code>>>>>>>> Theirs</code>. Keep what you want of each, delete the marks, and save again.
    </p>
  {:else if isResumed}
    <div class="callout row spread">
      <span>This is the edit that you left unsaved.</span>
      <button onclick={startAgain}>Throw it away</button>
    </div>
  {/if}
  {#if !isKept}<p class="callout warn">This browser has no room for a draft. Save before you leave the page.</p>{/if}

  <div class="panes">
    <div class="stack tight">
      <Source bind:text />
      <form class="stack tight" onsubmit={save}>
        <input
          aria-label="What you changed"
          placeholder={room.isGm ? 'What you changed (players read this)' : 'What you changed'}
          autocomplete="off"
          maxlength="500"
          bind:value={comment}
        />
        <Refusal {failure} />
        <div class="row">
          <Button type="submit" class="primary" aria-busy={busy} why={hasConflict ? 'Delete the marks first.' : null}>
            Save
          </Button>
          <a class="button" href={back}>Back to the page</a>
          {#if room.isGm && original == null}<Switch label="A secret page" bind:checked={secret} />{/if}
        </div>
      </form>
    </div>

    <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach it to scroll it) -->
    <section class="preview stack tight" aria-label="Preview" tabindex="0" data-secret>
      <h2 class="label">Preview</h2>
      {#if preview.failure}<p class="callout danger">{preview.failure.message}</p>{/if}
      {#if preview.value}
        {const { html, notices, not_understood, categories } = $derived(preview.value)}
        {#each notices as notice (notice)}<p class="callout danger">{notice}</p>{/each}
        {#if not_understood.length > 0}
          <p class="callout warn small">Not understood, and shown as text: {not_understood.join(' ')}</p>
        {/if}
        <div><Prose {html} /></div>
        {#if categories.length > 0}<p class="small muted">{categories.join(' · ')}</p>{/if}
      {/if}
    </section>
  </div>
</div>

<style>
  .editor {
    --pane: 45dvh;
  }

  h1 {
    font-size: var(--text-xl);
  }

  .panes {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-5);
  }

  @media (min-width: 75rem) {
    .editor {
      --pane: calc(100dvh - var(--header) - 15rem);
    }

    .panes {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }

    .preview {
      max-height: calc(var(--pane) + 6.5rem);
      padding: var(--space-3) var(--space-1) var(--space-1) var(--space-5);
      border-left: var(--hairline);
      overflow-y: auto;
    }
  }
</style>
