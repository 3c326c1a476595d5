<!-- What an option would do to the sheet. -->
<script lang="ts">
  let { changes }: { changes: string[] } = $props();
</script>

{#if changes.length > 0}
  <span class="changes">
    {#each changes as change, index (index)}<span>{change}</span>{/each}
  </span>
{/if}

<style>
  .changes {
    display: flex;
    flex-wrap: wrap;
    gap: var(--space-1);
  }

  .changes span {
    padding: 0.05em 0.45em;
    border-radius: 4px;
    background: var(--sunken);
    font-size: 0.8125rem;
    font-weight: 550;
  }
</style>
