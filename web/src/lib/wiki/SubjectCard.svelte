<!-- A part of the game at a glance. Its name is the caller's to show. -->
<script lang="ts">
  import Glance from '$lib/party/Glance.svelte';
  import CardEffects from '$lib/room/CardEffects.svelte';
  import CardHealth from '$lib/room/CardHealth.svelte';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import PlacePicture from '$lib/world/PlacePicture.svelte';
  import type { Subject } from './subjects.svelte';

  let { subject }: { subject: Subject } = $props();

  const room = useRoom();
</script>

{#if 'card' in subject}
  {const { card } = $derived(subject)}
  <p class="label">{card.facts.summary}</p>
  <CardHealth {card} />
  <CardEffects {card} />
  <Glance {card} />
  {#if card.has_sheet}<p><a href="/c/{room.id}/sheet/{card.id}">Open the sheet</a></p>{/if}
{:else if 'circle' in subject}
  {const { caption, attitude, text } = $derived(subject.circle)}
  <p class="label">{caption}</p>
  <p class="small"><b>{attitude}</b></p>
  {#if text}<p class="flavour lines">{text}</p>{/if}
{:else if 'quest' in subject}
  {const { caption, text, objectives } = $derived(subject.quest)}
  <p class="label">{caption}</p>
  {#if text}<p class="lines">{text}</p>{/if}
  <ul class="small">
    {#each objectives as { text, done }, index (index)}<li>{text}{done ? ' (done)' : ''}</li>{/each}
  </ul>
  <p><a href="/c/{room.id}/journal">Open the journal</a></p>
{:else if 'place' in subject}
  {const { id, name, region, text } = $derived(subject.place)}
  <p class="label">{region ?? 'A place'}</p>
  <PlacePicture place={id} {name} />
  {#if text}<p class="flavour lines">{text}</p>{/if}
{:else}
  <EntryDetails entry={subject.entry} />
{/if}
