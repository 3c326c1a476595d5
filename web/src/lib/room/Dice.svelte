<script lang="ts">
  import type { DieFace } from '$lib/api/types';
  import { Die } from '$lib/ui';

  interface Props {
    dice: DieFace[];
    size?: number;
    /** Any more are only counted. */
    most?: number;
  }

  let { dice, size = 32, most = Infinity }: Props = $props();
</script>

<span class="dice">
  {#each dice.slice(0, most) as { sides, face, kept, real }, index (index)}
    <Die sides={sides || 'fate'} {face} dropped={!kept} {real} {size} />
  {/each}
  {#if dice.length > most}<small class="muted">and {dice.length - most} more</small>{/if}
</span>

<style>
  .dice {
    display: inline-flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 2px;
  }
</style>
