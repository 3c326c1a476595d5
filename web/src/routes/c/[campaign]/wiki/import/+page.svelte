<script lang="ts">
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Import from '$lib/wiki/Import.svelte';
  import { exportUrl } from '$lib/wiki/requests';
  import Download from '@lucide/svelte/icons/download';

  const room = useRoom();
  const title = room.isGm ? 'Import and export' : 'Export';
</script>

<PageTitle {title} />

<h1>{title}</h1>
<div class="stack files">
  {#if room.isGm}<Import />{/if}
  <section class="card stack" aria-label="Export">
    <h2>Export for MediaWiki</h2>
    <p>One XML file with every page and its history. Pictures are no part of that format.</p>
    <p class="row">
      <a class="button" download href={exportUrl(room)}><Download /> {room.isGm ? 'With the secrets' : 'Export it'}</a>
      {#if room.isGm}<a class="button" download href={exportUrl(room, 'anyone')}>
          <Download /> As players have it
        </a>{/if}
    </p>
  </section>
</div>

<style>
  .files {
    max-width: 44rem;
  }
</style>
