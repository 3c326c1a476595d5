<script lang="ts">
  import type { EffectOrder, Lasts } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field } from '$lib/ui';
  import NamedField from './NamedField.svelte';
  import NumberField from './NumberField.svelte';

  /** Without `none`, an effect has to be chosen. */
  let { none }: { none?: string } = $props();

  const SPANS = [
    { id: 'rounds', name: 'Some rounds' },
    { id: 'next_turn', name: 'Through their next turn' },
    { id: 'fight', name: 'Until the fight ends' },
    { id: 'minutes', name: 'Some minutes' },
    { id: 'rest', name: 'Until a rest' },
    { id: 'until_removed', name: 'Until removed' },
  ] as const;

  const room = useRoom();
  const effects = $derived(room.catalog.entries.filter((entry) => entry.kind === 'effect'));
  let kind = $state<string>();
  let label = $state('');
  let strength = $state<number | null>(2);
  let span = $state<(typeof SPANS)[number]['id']>('rounds');
  let length = $state<number | null>(3);
  let source = $state<string>();

  export function order(): EffectOrder | undefined {
    const count = length ?? 0;
    const lasts: Lasts = span === 'rounds' ? { rounds: count } : span === 'minutes' ? { minutes: count } : span;
    return kind ? { kind, label, strength: strength ?? 0, lasts, source } : undefined;
  }
</script>

<NamedField
  label="Effect"
  options={effects.toSorted((a, b) => a.name.localeCompare(b.name))}
  hint={effects.find(({ id }) => id === kind)?.text}
  {none}
  bind:value={kind}
/>
{#if kind}
  <div class="grid">
    <NumberField label="Strength" bind:value={strength} />
    <Field label="Lasts">
      <select bind:value={span}>
        {#each SPANS as { id, name } (id)}<option value={id}>{name}</option>{/each}
      </select>
    </Field>
    {#if span === 'rounds' || span === 'minutes'}
      <NumberField label={span === 'rounds' ? 'Rounds' : 'Minutes'} min={1} required bind:value={length} />
    {/if}
    <Field label="Your name for it"><input placeholder="Optional" bind:value={label} /></Field>
    <NamedField label="Comes from" options={room.table.cards} none="Nobody" bind:value={source} />
  </div>
{/if}

<style>
  .grid {
    --column: 9rem;
  }
</style>
