<script lang="ts">
  import type { Card, Side } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';

  interface Props {
    label: string;
    chosen: string[];
    /** Everyone who has not retired, unless given. */
    among?: Card[];
  }

  let { label, chosen = $bindable(), among }: Props = $props();

  const SIDES: [Side, string][] = [
    ['party', 'Whole party'],
    ['foes', 'All foes'],
    ['bystanders', 'All bystanders'],
  ];

  const room = useRoom();
  const cards = $derived(among ?? room.table.cards.filter((card) => card.presence !== 'retired'));

  function toggle(ids: string[]) {
    const others = chosen.filter((id) => !ids.includes(id));
    chosen = ids.every((id) => chosen.includes(id)) ? others : [...others, ...ids];
  }
</script>

<fieldset>
  <legend>{label}</legend>
  <div class="stack tight">
    {#each SIDES as [side, all] (side)}
      {const members = $derived(cards.filter((card) => card.side === side))}
      {const present = $derived(members.filter((card) => card.presence === 'present').map(({ id }) => id))}
      {#if members.length > 0}
        <div class="row small">
          {#each members as { id, name } (id)}
            <button type="button" aria-pressed={chosen.includes(id)} onclick={() => toggle([id])}>{name}</button>
          {/each}
          {#if present.length > 1}<button type="button" class="quiet" onclick={() => toggle(present)}>
              {all}
            </button>{/if}
        </div>
      {/if}
    {/each}
    {#if cards.length === 0}<p class="muted">Nobody is at the table yet.</p>{/if}
  </div>
</fieldset>

<style>
  .row {
    gap: var(--space-1);
  }

  button {
    padding-inline: var(--space-3);
  }
</style>
