<script lang="ts">
  import { listed } from '$lib/room/words';
  import { Button } from '$lib/ui';
  import type { Proposal } from './ChangeDialog.svelte';
  import { counted } from './library.svelte';
  import type { PackView } from './types';

  let { pack, onpropose }: { pack: PackView; onpropose: (proposal: Proposal) => void } = $props();

  const propose = (action: string, does: 'use_pack' | 'remove_pack') => () =>
    onpropose({ title: pack.name, action, change: { do: does, id: pack.id } });
</script>

<li class="card stack tight">
  <h3>{pack.name}</h3>
  <p class="label">{counted(pack.entries, 'entry', 'entries')}{pack.bundled ? '' : ' · Imported'}</p>
  <p class="small grow lines">{pack.text}</p>
  {#if pack.requires.length > 0}<p class="small muted">It builds on {listed(pack.requires)}.</p>{/if}
  {#if pack.differs}<p class="callout warn small">This fablehowl comes with another version of it.</p>{/if}
  <div class="row tight actions">
    {#if pack.differs}<button class="primary" onclick={propose('Update', 'use_pack')}>Update</button>{/if}
    {#if pack.on}
      <Button why={pack.needed} onclick={propose('Switch off', 'remove_pack')}>Switch off</Button>
    {:else}
      <button onclick={propose('Switch on', 'use_pack')}>Switch on</button>
    {/if}
  </div>
</li>

<style>
  .actions {
    align-items: flex-start;
  }
</style>
