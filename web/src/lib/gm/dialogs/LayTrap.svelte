<script lang="ts">
  import type { EntryCard } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import EntryFinder from '../fields/EntryFinder.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let entry = $state.raw<EntryCard>();
</script>

<CommandDialog
  title="Lay a trap"
  description="It lies hidden where the party is."
  action="Lay it"
  why={entry ? null : 'Choose a trap'}
  commands={() => [{ do: 'lay_trap', trap: entry?.id ?? '' }]}
>
  <EntryFinder label="Trap" kind="trap" chosen={entry?.id} onpick={(picked) => (entry = picked)} />
  {#if entry}<EntryDetails {entry} />{/if}
</CommandDialog>
