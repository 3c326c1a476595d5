<script lang="ts">
  import LogLines from '$lib/room/LogLines.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Dialog, Field, Stepper } from '$lib/ui';
  import { onMount, untrack } from 'svelte';
  import { FIGHTS } from './forecast';
  import { Simulator, type Matchup } from './simulator.svelte';

  /** Any one of a forecast's fights, as the table's log would tell it. */
  let { matchup, first, onclose }: { matchup: Matchup; first: number; onclose: () => void } = $props();

  const simulator = new Simulator(useRoom());
  let fight = $state(untrack(() => first));
  const lines = $derived(simulator.news?.findings.log ?? []);

  const tell = () => simulator.run({ ...matchup, task: { kind: 'replay', fight } });

  onMount(tell);
</script>

<Dialog open wide tall title="One fight, blow by blow" description="Tap any number to see its parts." {onclose}>
  <Field label="Fight number">
    <Stepper label="Fight number" min={1} max={FIGHTS} bind:value={fight} onchange={tell} />
  </Field>
  <Refusal failure={simulator.failure} />
  <section aria-label="The fight’s log" aria-busy={simulator.running}>
    {#if lines.length > 0}<LogLines {lines} />{:else if simulator.running}<p class="flavour">Playing it again…</p>{/if}
  </section>
</Dialog>
