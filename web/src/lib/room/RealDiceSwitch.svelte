<script lang="ts">
  import { Switch } from '$lib/ui';
  import { useRoom } from './room.svelte';

  let { hint }: { hint?: string } = $props();

  const room = useRoom();
  const stored = $derived(room.table.real_dice);
  let checked = $derived(stored);

  async function change(on: boolean) {
    await room.setRealDice(on);
    checked = stored;
  }
</script>

<Switch label="Real dice" {hint} bind:checked onchange={change} />
