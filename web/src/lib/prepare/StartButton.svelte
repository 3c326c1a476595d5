<script lang="ts">
  import type { SavedPlan } from '$lib/api/types';
  import { Button } from '$lib/ui';
  import Swords from '@lucide/svelte/icons/swords';
  import { useBook } from './book.svelte';

  let { id, plan, primary = false }: SavedPlan & { primary?: boolean } = $props();

  const book = useBook();
  let busy = $state(false);
  const why = $derived.by(() => {
    if (book.room.table.fight) return 'A fight is under way';
    return plan.encounter.foes.length === 0 ? 'It needs foes' : null;
  });

  async function start() {
    if (busy) return;
    busy = true;
    await book.start(id);
    busy = false;
  }
</script>

<Button class={{ primary }} {why} aria-busy={busy} onclick={start}><Swords /> Start the fight</Button>
