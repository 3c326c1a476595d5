<!-- Brings a new item or creature into play as it is saved. -->
<script lang="ts">
  import type { Command } from '$lib/api/types';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field, Stepper, Switch } from '$lib/ui';

  let { section }: { section: string } = $props();

  const room = useRoom();
  const heroes = $derived(room.table.cards.filter((card) => card.role === 'hero' && card.presence !== 'retired'));
  let who = $state<string | null>();
  let equipped = $state(false);
  let count = $state(0);

  export function commands(id: string): Command[] {
    if (count > 0) return [{ do: 'add_creatures', creature: id, count }];
    if (!who) return [];
    const award: Command = { do: 'award', who: [who], items: [{ item: id, count: 1 }], carrier: who };
    return equipped ? [award, { do: 'equip', who, item: id }] : [award];
  }
</script>

{#if section === 'item' && heroes.length > 0}
  <div>
    <NamedField label="Give it to" options={heroes} none="Nobody yet" bind:value={who} />
    {#if who}<Switch
        label="They hold or wear it at once"
        hint={who === room.table.fight?.acting ? 'This takes the action that it usually does.' : undefined}
        bind:checked={equipped}
      />{/if}
  </div>
{:else if section === 'creature'}
  <Field label="Add to the table"><Stepper label="Add to the table" min={0} bind:value={count} /></Field>
{/if}
