<script lang="ts">
  import type { EntryCard, Group, Strength } from '$lib/api/types';
  import EntryFinder from '$lib/gm/fields/EntryFinder.svelte';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import { Dialog, Popover, Stepper } from '$lib/ui';
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import { untrack } from 'svelte';
  import { useBook } from './book.svelte';
  import { AS_WRITTEN } from './words';

  let { foes, onchange }: { foes: Group[]; onchange: (foes: Group[]) => void } = $props();

  const STRENGTHS: [keyof Strength, string][] = [
    ['health', 'Health'],
    ['power', 'Power'],
  ];

  const book = useBook();
  const creatures = $derived(book.room.catalog.entries.filter(({ kind }) => kind === 'creature'));
  let adding = $state(untrack(() => foes.length === 0));

  function add({ id: creature }: EntryCard) {
    onchange([...foes, { creature, count: 1, strength: AS_WRITTEN }]);
    adding = false;
  }
</script>

<section class="stack tight">
  <h2 class="ruled">Foes</h2>
  <ul class="list">
    {#each foes as group, place (place)}
      {const entry = $derived(creatures.find(({ id }) => id === group.creature))}
      {const name = $derived(book.creatureName(group.creature))}
      {const strength = $derived(group.strength ?? AS_WRITTEN)}
      {const change = (part: Partial<Group>) => onchange(foes.with(place, { ...group, ...part }))}
      <li class="stack tight">
        <div class="row nowrap tight">
          <div class="grow">
            <h3>
              {#if entry}
                <Popover title={name} class="inline">
                  {#snippet trigger()}{name}{/snippet}
                  <EntryDetails {entry} />
                </Popover>
              {:else}
                {name}
              {/if}
            </h3>
            <p class="small muted">{entry?.caption}</p>
          </div>
          <Stepper
            label="Number of {name}"
            min={1}
            max={30}
            bind:value={() => group.count, (count) => change({ count })}
          />
        </div>
        <div class="row nowrap small">
          {#each STRENGTHS as [key, words] (key)}
            <label>
              <span class="muted">{words}</span>
              <input
                type="number"
                inputmode="numeric"
                aria-label="{words} of {name}, in percent"
                min="10"
                max="1000"
                class={{ changed: strength[key] !== 100 }}
                value={strength[key]}
                onfocus={({ currentTarget }) => currentTarget.select()}
                oninput={({ currentTarget: { valueAsNumber: percent } }) =>
                  Number.isSafeInteger(percent) && change({ strength: { ...strength, [key]: percent } })}
                onblur={({ currentTarget }) => (currentTarget.valueAsNumber = strength[key])}
              />
              <span class="muted" aria-hidden="true">%</span>
            </label>
          {/each}
          <button class="quiet icon" aria-label="Remove {name}" onclick={() => onchange(foes.toSpliced(place, 1))}>
            <X />
          </button>
        </div>
      </li>
    {/each}
  </ul>
  <button class="wide" onclick={() => (adding = true)}><Plus /> Add a foe</button>
</section>

{#if adding}
  <Dialog open title="Add a foe" onclose={() => (adding = false)}>
    <EntryFinder label="Creature" kind="creature" only={({ summoned }) => !summoned} onpick={add} />
  </Dialog>
{/if}

<style>
  label {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }

  input {
    width: 3.5rem;
    padding-inline: 0;
    border-color: var(--rule);
    border-bottom-color: var(--edge);
    text-align: center;
    appearance: textfield;
  }

  input::-webkit-inner-spin-button {
    appearance: none;
  }

  .changed {
    border-color: var(--accent);
    background: var(--accent-wash);
    font-weight: 650;
  }

  input:out-of-range {
    color: var(--danger);
  }

  .icon {
    margin-left: auto;
  }
</style>
