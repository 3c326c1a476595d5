<script lang="ts">
  import { api, ApiFailure, unwrap } from '$lib/api/client';
  import type { WikiImported } from '$lib/api/types';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Button, Field, Switch } from '$lib/ui';
  import Upload from '@lucide/svelte/icons/upload';
  import { wikiUrl } from './addresses';
  import { WIKI } from './requests';
  import { importFile } from './upload';
  import { counted } from './words';

  const POLL_MILLISECONDS = 400;
  const REMARKS: [keyof WikiImported, string][] = [
    ['changed_pages', 'Pages that gained revisions'],
    ['known_revisions', 'Revisions that were here already'],
    ['without_text', 'Revisions whose text is not in the file'],
    ['kept_pages', 'Pages left as they were, to keep their secret passages'],
  ];

  const room = useRoom();
  let files = $state<FileList>();
  let secret = $state(false);
  let progress = $state.raw<{ label: string; done: number; of: number }>();
  let summary = $state.raw<WikiImported>();
  let failure = $state.raw<ApiFailure>();

  async function awaitIndex() {
    for (let of = 0; ; await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS))) {
      const { pages } = await unwrap(api.GET(`${WIKI}/backlog`, { params: room.params }));
      if (pages === 0) return;
      of = Math.max(of, pages);
      progress = { label: `Linking and indexing: ${counted(pages, 'page')} to go`, done: of - pages, of };
    }
  }

  async function onsubmit(event: Event) {
    event.preventDefault();
    const file = files?.[0];
    if (!file || progress) return;
    const reading = (done: number) => (progress = { label: `Reading ${file.name}`, done, of: file.size });
    summary = failure = undefined;
    reading(0);
    try {
      const imported = await importFile(room, file, secret, reading);
      await awaitIndex();
      summary = imported;
    } catch (thrown) {
      if (!(thrown instanceof ApiFailure)) throw thrown;
      failure = thrown;
    }
    progress = undefined;
  }
</script>

<form class="card stack" aria-label="Import" {onsubmit}>
  <h2>Import from MediaWiki</h2>
  <p>
    Take the XML file that a wiki’s <b>Special:Export</b> page gives, with its history, or the Atom feed of a user’s contributions.
    Importing again adds only what is new.
  </p>
  <Field label="File"><input type="file" required bind:files /></Field>
  <Switch label="Keep its pages secret" hint="You then reveal them one at a time." bind:checked={secret} />
  <p><Button type="submit" class="primary" aria-busy={!!progress}><Upload /> Import it</Button></p>
  {#if progress}
    <label class="small">{progress.label}<progress value={progress.done} max={progress.of || 1}></progress></label>
  {/if}
  <Refusal {failure} />
  <div role="status">
    {#if summary}
      <div class="callout good stack tight">
        <b>Imported {counted(summary.new_pages, 'new page')} and {counted(summary.new_revisions, 'new revision')}.</b>
        {#each REMARKS as [key, words] (key)}
          {#if summary[key] > 0}<p class="small">{words}: {summary[key]}</p>{/if}
        {/each}
        <a href={wikiUrl(room, '/list', { kind: 'pages' })}>See the pages</a>
      </div>
    {/if}
  </div>
</form>

<style>
  progress {
    display: block;
    width: 100%;
  }
</style>
