<!-- A field that holds others, in a frame. -->
<script lang="ts">
  import type { Shape } from '../types';
  import ListItems from './ListItems.svelte';
  import MapRows from './MapRows.svelte';
  import RecordFields from './RecordFields.svelte';
  import Remove from './Remove.svelte';
  import { asList, asTable } from './values';

  interface Props {
    label: string;
    hint?: string;
    /** The word for one of a list's things. */
    one: string;
    shape: Shape;
    value: unknown;
    error?: string;
    onchange: (value: unknown) => void;
    onremove?: () => void;
  }

  let { label, hint, one, shape, value, error, onchange, onremove }: Props = $props();

  const table = $derived(asTable(value));
  /** A list that need not be there goes with its last thing. */
  const onlist = (list: unknown[]) => (list.length === 0 && onremove ? onremove() : onchange(list));
  const isList = $derived(shape.is === 'list');
</script>

<div class={['compound stack grow', { framed: !isList, error }]} role="group" aria-label={label}>
  <div class="head">
    <span class={isList ? 'label' : 'title'}>{label}</span>
    {#if onremove && !(isList && asList(value).length > 0)}<Remove what={label} onclick={onremove} />{/if}
  </div>
  {#if hint}<p class="small muted">{hint}</p>{/if}
  {#if shape.is === 'record'}
    <RecordFields record={shape.record} value={table} {onchange} />
  {:else if shape.is === 'step'}
    <RecordFields record="{shape.record}.{String(table.do)}" value={table} {onchange} />
  {:else if shape.is === 'list'}
    <ListItems {one} of={shape.of} list={asList(value)} onchange={onlist} />
  {:else if shape.is === 'map'}
    <MapRows {one} keys={shape.keys} of={shape.of} {table} {onchange} />
  {/if}
  {#if error}<p class="small slip">{error}</p>{/if}
</div>

<style>
  .compound {
    gap: var(--space-2);
  }

  .framed {
    padding: var(--space-2) var(--space-2) var(--space-3) var(--space-3);
    border-left: 3px solid var(--accent);
    border-radius: 0 var(--radius) var(--radius) 0;
    background: color-mix(in srgb, var(--accent) 4%, transparent);
  }

  .head {
    display: flex;
    align-items: center;
    justify-content: space-between;
  }

  .head > :global(button) {
    margin-block: calc(-1 * var(--space-2));
  }

  .title {
    font: 600 var(--text-m) / 1.3 var(--serif);
  }

  .slip {
    color: var(--danger);
    font-weight: 600;
  }
</style>
