<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';

  interface Props {
    failure: ApiFailure | null | undefined;
    /** Offered when the GM may waive the rule. */
    onwaive?: () => void;
  }

  let { failure, onwaive }: Props = $props();
</script>

{#if failure}
  {#key failure}
    <div class="callout danger row spread" role="alert" {@attach (box) => box.scrollIntoView({ block: 'nearest' })}>
      <span>{failure.message}</span>
      {#if failure.waivable && onwaive}<button type="button" onclick={onwaive}>Do it anyway</button>{/if}
    </div>
  {/key}
{/if}
