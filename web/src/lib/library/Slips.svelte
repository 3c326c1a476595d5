<script lang="ts">
  import type { Slip } from './types';

  let { slips }: { slips: Slip[] } = $props();
</script>

{#if slips.length > 0}
  <div class="callout danger" role="alert">
    <ul class="stack tight small">
      {#each slips as { place, message }, index (index)}
        <li>
          {#if place}<b>{place}:</b>{/if}
          {message}
        </li>
      {/each}
    </ul>
  </div>
{/if}
