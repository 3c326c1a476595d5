<script lang="ts">
  import type { NumberGroup, SheetNumber } from '$lib/api/types';
  import CheckOdds from '$lib/odds/CheckOdds.svelte';
  import ExplainedNumber from '$lib/room/ExplainedNumber.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field, Switch } from '$lib/ui';
  import Dices from '@lucide/svelte/icons/dices';
  import Pencil from '@lucide/svelte/icons/pencil';
  import CommandDialog from './CommandDialog.svelte';

  interface Props {
    who: string;
    groups: NumberGroup[];
    /** Left out for a viewer who does not run this creature. */
    onroll?: (test: string) => void;
  }

  let { who, groups, onroll }: Props = $props();

  /** A longer group is a ruled list, and a shorter one a set of tiles. */
  const MOST_TILES = 9;

  const room = useRoom();
  let overriding = $state(false);
  let chosen = $state.raw<{ key: string; number: SheetNumber }>();
  let to = $state(0);

  function override(key: string, number: SheetNumber) {
    chosen = { key, number };
    to = number.value.total;
  }
</script>

{#snippet words({ label, detail, overridden }: SheetNumber)}
  <span class="words">
    <span class="name">{label}</span>
    {#if detail}<span class="detail muted">{detail}</span>{/if}
    {#if overridden}<span class="badge warn">Set by the GM</span>{/if}
  </span>
{/snippet}

<div class="stack">
  {#each groups as { title, numbers } (title)}
    <section class="stack tight" aria-label={title}>
      <h2 class="ruled">{title}</h2>
      <ul class={numbers.length > MOST_TILES ? 'rows' : 'tiles'}>
        {#each numbers as number, index (index)}
          {const { label, value, signed, test, key } = $derived(number)}
          <li>
            {#if overriding && key}
              <button class="quiet what" onclick={() => override(key, number)}>
                <Pencil /><span class="sr-only">Override</span>{@render words(number)}
              </button>
            {:else if test && onroll}
              <button class="quiet what" onclick={() => onroll(test)}>
                <Dices /><span class="sr-only">Roll</span>{@render words(number)}
              </button>
            {:else}
              <span class="what">{@render words(number)}</span>
            {/if}
            <span class="figure">
              <ExplainedNumber {label} {value} {signed}>
                {#if test}<CheckOdds who={[who]} {test} />{/if}
              </ExplainedNumber>
            </span>
          </li>
        {/each}
      </ul>
    </section>
  {/each}
  {#if room.isGm}
    <Switch
      label="Override numbers"
      hint="Then tap a number's name to fix it, or to free it."
      bind:checked={overriding}
    />
  {/if}
</div>

{#if chosen}
  {const { key, number } = $derived(chosen)}
  <CommandDialog
    title="Override {number.label}"
    description="It stays at this number until you free it. The log says so."
    verb="Override"
    command={{ do: 'override', who, number: key, to }}
    other={number.overridden ? { verb: 'Free it', command: { do: 'override', who, number: key } } : undefined}
    onclose={() => (chosen = undefined)}
  >
    <Field label={number.label}><input type="number" required min="-1000000" max="1000000" bind:value={to} /></Field>
  </CommandDialog>
{/if}

<style>
  h2 {
    font-size: var(--text-l);
  }

  ul {
    display: grid;
    padding: 0;
    list-style: none;
  }

  li {
    display: flex;
    align-items: center;
    min-width: 0;
  }

  .what {
    display: flex;
    align-items: center;
    min-height: var(--touch);
    font-weight: 600;
    line-height: 1.15;
  }

  .words {
    color: var(--ink);
  }

  .detail {
    display: block;
    font-size: 0.8125rem;
    font-weight: 400;
  }

  .tiles {
    grid-template-columns: repeat(3, 1fr);
    gap: var(--space-2);
  }

  .tiles li {
    position: relative;
    flex-direction: column-reverse;
    justify-content: flex-end;
    padding-top: var(--space-3);
    border: var(--hairline);
    border-radius: var(--radius-l);
    background: var(--surface);
    text-align: center;
  }

  .tiles .figure {
    font-size: 1.875rem;
  }

  .tiles .what {
    flex: 1;
    align-items: flex-start;
    justify-content: center;
    width: 100%;
    padding: var(--space-1) var(--space-1) var(--space-2);
    border: 0;
    font-size: var(--text-s);
  }

  .tiles .what > :global(svg) {
    position: absolute;
    inset: var(--space-2) var(--space-2) auto auto;
  }

  .rows {
    grid-template-columns: repeat(auto-fill, minmax(min(15rem, 100%), 1fr));
    column-gap: var(--space-5);
  }

  .rows li {
    border-bottom: var(--hairline);
  }

  .rows .what {
    flex: 1;
    justify-content: flex-start;
    gap: var(--space-3);
    padding: var(--space-1);
    text-align: left;
  }

  .rows .figure {
    min-width: var(--touch);
    font-size: var(--text-l);
    text-align: center;
  }
</style>
