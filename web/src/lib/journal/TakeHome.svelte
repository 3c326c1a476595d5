<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Menu, toasts } from '$lib/ui';
  import Download from '@lucide/svelte/icons/download';

  const room = useRoom();
  const heroes = $derived(room.table.cards.filter((it) => it.yours && it.role === 'hero' && it.presence !== 'retired'));
  const items = $derived(heroes.map(({ id, name }) => ({ label: name, onselect: () => void save(id) })));

  async function save(who: string) {
    const { takeHome } = await import('./take-home');
    await takeHome(room, who).catch((failure: Error) => toasts.error(failure.message));
  }
</script>

{#if items.length > 1}
  <Menu label="Take it home" {items}>{#snippet trigger()}<Download /> Take it home{/snippet}</Menu>
{:else if items[0]}
  <button onclick={items[0].onselect}><Download /> Take it home</button>
{/if}
