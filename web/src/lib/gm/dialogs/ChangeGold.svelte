<script lang="ts">
  import type { Card } from '$lib/api/types';
  import NumberField from '../fields/NumberField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card: Card } = $props();

  const LEAST = -1_000_000_000;

  let carried = $state<number | null>(null);
  let banked = $state<number | null>(null);
</script>

<CommandDialog
  title="{card.name}’s gold"
  description="A number adds gold. With a minus, it takes gold away."
  action="Change it"
  why={carried || banked ? null : 'Give an amount'}
  commands={() => [{ do: 'change_gold', who: card.id, carried: carried ?? 0, banked: banked ?? 0 }]}
>
  <NumberField label="Carried" min={LEAST} bind:value={carried} />
  <NumberField label="In the bank" min={LEAST} bind:value={banked} />
</CommandDialog>
