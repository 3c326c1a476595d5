<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { Bar } from '$lib/ui';

  let { card, compact = false }: { card: Card; compact?: boolean } = $props();

  const { now, most, shield, word } = $derived(card.health);
</script>

<Bar
  label={compact ? `Health of ${card.name}` : 'Health'}
  value={now}
  max={most}
  {shield}
  text={now == null || card.life !== 'standing' ? word : null}
  {compact}
/>
