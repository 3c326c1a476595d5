<script lang="ts">
  import type { EntryKind } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Browser from './Browser.svelte';

  const KINDS: { id: EntryKind; plural: string }[] = [
    { id: 'item', plural: 'Items' },
    { id: 'spell', plural: 'Spells' },
    { id: 'ability', plural: 'Abilities' },
    { id: 'effect', plural: 'Effects' },
    { id: 'class', plural: 'Classes' },
    { id: 'ancestry', plural: 'Peoples' },
    { id: 'background', plural: 'Backgrounds' },
    { id: 'recipe', plural: 'Recipes' },
    { id: 'rule', plural: 'Rules' },
  ];

  const room = useRoom();
  const cards = $derived(room.catalog.entries.filter(({ kind }) => KINDS.some(({ id }) => id === kind)));
</script>

<Browser
  entries={cards.map((card) => ({ card }))}
  kinds={KINDS.filter(({ id }) => cards.some(({ kind }) => kind === id))}
  kindOf={({ card }) => card.kind}
/>
