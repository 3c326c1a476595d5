<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import EyeOff from '@lucide/svelte/icons/eye-off';

  /** What sets a creature apart just now: away, hidden, someone's companion. */
  let { card }: { card: Card } = $props();

  const room = useRoom();
  const leader = $derived(room.card(card.leader));
</script>

{#if card.presence !== 'present'}<span class="badge warn">{card.presence === 'away' ? 'Away' : 'Retired'}</span>{/if}
{#if card.veil?.hidden}<span class="badge warn"><EyeOff /> Hidden</span>{/if}
{#if card.veil?.alias}<span class="badge warn">Seen as “{card.veil.alias}”</span>{/if}
{#if leader}<span class="badge">With {leader.name}</span>{/if}

<style>
  .badge {
    white-space: normal;
  }
</style>
