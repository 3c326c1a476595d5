<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import Gist from './Gist.svelte';
  import { glance, type Matchup } from './simulator.svelte';

  /** How hard a fight is, from a moment's simulation. By default, the one that waits at the table. */
  let { matchup = {} }: { matchup?: Matchup } = $props();

  const simulator = glance(useRoom(), () => matchup);
  const [report] = $derived(simulator.reports);
</script>

{#if report}
  <Gist {report} />
{:else}
  <p class="small muted">{simulator.failure?.message ?? 'Weighing it up…'}</p>
{/if}
