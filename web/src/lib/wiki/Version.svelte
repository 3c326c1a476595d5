<!-- One version of a page: what it changed, how it read, and the way back to it. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { api, ApiFailure, unwrap } from '$lib/api/client';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field } from '$lib/ui';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import { wikiUrl } from './addresses';
  import Prose from './Prose.svelte';
  import { fetchPage, fetchVersion, WIKI } from './requests';
  import Runs from './Runs.svelte';
  import { watch } from './watch.svelte';
  import { when } from './words';

  let { title, number }: { title: string; number: number } = $props();

  const room = useRoom();
  let against = $state<number>();
  let failure = $state.raw<ApiFailure>();
  const version = watch(room, () => fetchVersion.bind(null, room, title, number, against));
  const now = watch(room, () => () => fetchPage(room, title, false));
  const others = $derived(
    Array.from({ length: now.value?.revision?.number ?? 0 }, (_, index) => index + 1)
      .filter((other) => other !== number)
      .reverse(),
  );

  async function restore(text: string, base: string) {
    const body = { title, text, base, comment: `Restored the version of ${when(version.value?.revision.at ?? 0)}` };
    try {
      const saved = await unwrap(api.PUT(`${WIKI}/page`, { params: room.params, body }));
      if (saved.outcome === 'saved') await goto(wikiUrl(room, '', { page: title, redirect: 'no' }));
      else failure = new ApiFailure('Someone has just changed the page. Look at its history, and try again.', 409);
    } catch (thrown) {
      if (!(thrown instanceof ApiFailure)) throw thrown;
      failure = thrown;
    }
  }
</script>

<div class="stack version" data-secret={version.value?.revision.secret || undefined}>
  {#if version.value}
    {const { revision, text } = $derived(version.value)}
    {const base = $derived(now.value?.text)}
    <div class="row spread">
      <p>
        <b>Version {number}</b> · {[when(revision.at), revision.author].filter(Boolean).join(' · ')}
        {#if revision.comment}<br /><span class="flavour">{revision.comment}</span>{/if}
      </p>
      {#if base === text}
        <span class="badge good">The page as it is now</span>
      {:else if base != null && !room.viewAs}
        <button class="primary" onclick={() => restore(text, base)}><RotateCcw /> Restore this version</button>
      {/if}
    </div>
    {#if revision.secret && base !== text && !now.value?.secret}
      <p class="callout warn">
        Players do not have this version. Restoring it shows them all that is not marked secret.
      </p>
    {/if}
  {/if}
  <Refusal failure={failure ?? version.failure} />
  <h2 class="ruled">What changed</h2>
  {#if others.length > 0}
    <Field label="Compared with">
      <select bind:value={against}>
        <option value={undefined}>The version before</option>
        {#each others as other (other)}<option value={other}>Version {other}</option>{/each}
      </select>
    </Field>
  {/if}
  {#if version.value}
    {#each version.value.changes as runs, index (index)}
      <p class="card stretch"><Runs {runs} /></p>
    {:else}
      <p class="flavour">The text is the same.</p>
    {/each}
    <h2 class="ruled">How it read</h2>
    <Prose html={version.value.body.html} />
  {/if}
</div>

<style>
  .version {
    max-width: 48rem;
  }

  .stretch {
    font:
      0.875rem / 1.5 ui-monospace,
      monospace;
    white-space: pre-wrap;
  }
</style>
