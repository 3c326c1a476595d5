<script lang="ts">
  import type { Card, EntryCard } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import { Switch } from '$lib/ui';
  import { untrack } from 'svelte';
  import EntryFinder from '../fields/EntryFinder.svelte';
  import WhoField from '../fields/WhoField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card?: Card } = $props();

  let who = $state(untrack(() => (card ? [card.id] : [])));
  let entry = $state.raw<EntryCard>();
  let certain = $state(false);
</script>

<CommandDialog
  title="Expose to a disease"
  description="The roll is secret, and players learn nothing until it shows."
  action="Expose them"
  why={!entry ? 'Choose a disease' : who.length === 0 ? 'Choose who' : null}
  commands={() => [{ do: 'expose', who, disease: entry?.id ?? '', certain }]}
>
  <EntryFinder label="Disease" kind="disease" chosen={entry?.id} onpick={(picked) => (entry = picked)} />
  {#if entry}<EntryDetails {entry} />{/if}
  <WhoField label="Who" bind:chosen={who} />
  <Switch label="They catch it, with no roll" bind:checked={certain} />
</CommandDialog>
