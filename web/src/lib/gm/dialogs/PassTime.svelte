<script lang="ts">
  import type { Command } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import NumberField from '../fields/NumberField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import CommandDialog from './CommandDialog.svelte';

  const MINUTES = { minutes: 1, hours: 60, days: 24 * 60 };

  const room = useRoom();
  let count = $state<number | null>(1);
  let unit = $state<keyof typeof MINUTES | 'rounds'>('hours');

  const commands = (): Command[] => [
    unit === 'rounds'
      ? { do: 'pass_rounds', rounds: count ?? 0 }
      : { do: 'pass_time', minutes: (count ?? 0) * MINUTES[unit] },
  ];
</script>

<CommandDialog title="Pass time" description="It is {room.table.clock}." action="Let it pass" {commands}>
  <NumberField label="How many" min={1} max={10_000} required bind:value={count} />
  <OneOf
    label="Of what"
    options={[
      ['rounds', 'Rounds'],
      ['minutes', 'Minutes'],
      ['hours', 'Hours'],
      ['days', 'Days'],
    ]}
    bind:value={unit}
  />
  {#if unit === 'rounds'}<p class="small muted">Poisons and the like run on, round by round.</p>{/if}
</CommandDialog>
