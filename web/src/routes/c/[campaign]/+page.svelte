<script lang="ts">
  import { goto } from '$app/navigation';
  import GmTable from '$lib/gm/GmTable.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import MyTurn from '$lib/turn/MyTurn.svelte';

  const room = useRoom();
  const needsHero = $derived(
    !room.isGm &&
      !room.viewAs &&
      room.heroes.length === 0 &&
      !room.table.cards.some((card) => card.yours && card.presence !== 'retired'),
  );

  $effect(() => {
    if (needsHero) void goto(`/c/${room.id}/pick`, { replaceState: true });
  });
</script>

{#if room.isGm}<GmTable />{:else if !needsHero}<MyTurn />{/if}
