<script lang="ts">
  import type { Sheet } from '$lib/api/types';
  import ExplainedNumber from '$lib/room/ExplainedNumber.svelte';
  import Portrait from '$lib/ui/Portrait.svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    sheet: Sheet;
    name: string;
    /** In a level-up, the sheet before any point was spent. */
    before?: Sheet | null;
    /** Goes under the name. */
    children: Snippet;
  }

  let { sheet, name, before, children }: Props = $props();

  function was(title: string, label: string): number | undefined {
    const group = before?.facts.groups.find((group) => group.title === title);
    return group?.numbers.find((number) => number.label === label)?.value.total;
  }

  const lists = $derived(
    [
      ...sheet.facts.lists.map(({ title, entries }) => ({ title, names: entries.map((entry) => entry.name) })),
      {
        title: 'Gear',
        names: sheet.facts.gear.map(({ entry, count }) => (count > 1 ? `${entry.name} ×${count}` : entry.name)),
      },
    ].filter(({ names }) => names.length > 0),
  );
</script>

<div class="stack">
  <div class="row nowrap">
    <Portrait {name} size={48} />
    <div class="grow">
      <p class="name">{name}</p>
      <p class="muted small">{sheet.card.facts.summary}</p>
    </div>
  </div>
  {#each sheet.facts.groups as { title, numbers } (title)}
    <section aria-label={title}>
      <h3 class="label ruled">{title}</h3>
      <ul>
        {#each numbers as { label, value, signed }, index (index)}
          {const old = $derived(was(title, label) ?? value.total)}
          <li>
            <span class="grow">{label}</span>
            {#if old !== value.total}<small class="was">{old} →</small>{/if}
            <b><ExplainedNumber {label} {value} {signed} /></b>
          </li>
        {/each}
      </ul>
    </section>
  {/each}
  {#each lists as { title, names } (title)}
    <section aria-label={title}>
      <h3 class="label ruled">{title}</h3>
      <p class="small">{names.join(', ')}</p>
    </section>
  {/each}
  {@render children()}
</div>

<style>
  .name {
    font: 600 var(--text-l) / 1.2 var(--serif);
  }

  h3 {
    margin-bottom: var(--space-1);
    color: var(--accent);
  }

  ul {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: 0 var(--space-4);
    padding: 0;
  }

  li {
    display: flex;
    align-items: center;
    gap: var(--space-1);
    min-width: 0;
    min-height: 1.75rem;
    font-size: var(--text-s);
    line-height: 1.1;
  }

  .was {
    color: var(--good);
    white-space: nowrap;
  }

  @media (pointer: coarse) {
    li {
      min-height: var(--touch);
    }
  }
</style>
