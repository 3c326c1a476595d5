<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { untrack } from 'svelte';
  import NumberField from '../fields/NumberField.svelte';
  import WhoField from '../fields/WhoField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card, does }: { card?: Card; does: 'wound' | 'heal' } = $props();

  let who = $state(untrack(() => (card ? [card.id] : [])));
  let amount = $state<number | null>(null);
  const title = $derived(does === 'wound' ? 'Wound' : 'Heal');
</script>

<CommandDialog
  {title}
  action={title}
  why={who.length === 0 ? 'Choose who' : null}
  commands={() => [{ do: does, who, amount: amount ?? 0 }]}
>
  <NumberField label={does === 'wound' ? 'Damage to each' : 'Health to each'} required bind:value={amount} />
  <WhoField label="Who" bind:chosen={who} />
</CommandDialog>
