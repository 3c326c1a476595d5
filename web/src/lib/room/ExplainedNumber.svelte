<script lang="ts">
  import type { Explained } from '$lib/api/types';
  import { Popover } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import Dice from './Dice.svelte';
  import { plain, withSign } from './words';

  interface Props {
    label: string;
    value: Explained;
    signed?: boolean;
    /** More about it, under its parts. */
    children?: Snippet;
  }

  let { label, value, signed = false, children }: Props = $props();

  const total = $derived(signed ? withSign(value.total) : plain(value.total));
</script>

<Popover title="{label} {total}" label="{label} {total}">
  {#snippet trigger()}{total}{/snippet}
  {#if value.dice.length > 0}
    <Dice dice={value.dice} size={40} />
    {#if value.dice.some((die) => die.real)}<p class="small muted">Rolled with real dice.</p>{/if}
  {/if}
  <table class="small">
    <tbody>
      {#each value.parts as part, index (index)}
        <tr class={{ muted: part.outweighed }}>
          <th scope="row">
            {part.label}
            {#if part.house}<span class="badge warn">house</span>{/if}
            {#if part.outweighed}<i>(outweighed)</i>{/if}
          </th>
          <td class="number">
            {#if part.outweighed}<s>{withSign(part.amount)}</s>
            {:else}{index === 0 ? plain(part.amount) : withSign(part.amount)}{/if}
          </td>
        </tr>
      {/each}
    </tbody>
    <tfoot>
      <tr><th scope="row">Total</th><td class="number">{total}</td></tr>
    </tfoot>
  </table>
  {#if value.parts.some((part) => part.house)}
    <p class="note muted">“House” marks our own ruling, where the book leaves it open.</p>
  {/if}
  {@render children?.()}
</Popover>

<style>
  th,
  td {
    padding-block: var(--space-1);
  }

  tbody th {
    font-weight: 400;
  }

  tfoot :is(th, td) {
    border-top: 3px double var(--edge);
    border-bottom: 0;
    font-weight: 700;
  }

  .note {
    font-size: 0.8125rem;
  }
</style>
