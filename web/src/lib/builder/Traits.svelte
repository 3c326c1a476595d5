<!-- A build's strengths and weak spots. -->
<script lang="ts">
  import type { BuilderView } from '$lib/api/types';

  let { view }: { view: BuilderView } = $props();

  const kinds = $derived([
    { title: 'Strengths', tone: 'var(--good)', lines: view.strengths },
    { title: 'Weak spots', tone: 'var(--warn)', lines: view.weak_spots },
  ]);
</script>

{#each kinds as { title, tone, lines } (title)}
  {#if lines.length > 0}
    <section aria-label={title} style:--tone={tone}>
      <h3 class="label">{title}</h3>
      {#each lines as line, index (index)}<p class="small">{line}</p>{/each}
    </section>
  {/if}
{/each}

<style>
  section {
    padding-left: var(--space-3);
    border-left: 3px solid var(--tone);
  }

  h3 {
    color: var(--tone);
  }

  p {
    margin-top: var(--space-1);
    line-height: 1.3;
  }
</style>
