<script lang="ts">
  import type { Card } from '$lib/api/types';
  import NumberField from '../fields/NumberField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card: Card } = $props();

  let health = $state<number | null>(1);
</script>

<CommandDialog
  title="Revive {card.name}"
  action="Revive"
  commands={() => [{ do: 'revive', who: card.id, health: health ?? 1 }]}
>
  <NumberField label="Health" hint="Up to {card.health.most}." min={1} required bind:value={health} />
</CommandDialog>
