<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { finder } from '$lib/search/match';
  import { grouped } from '$lib/sheet/grouped';
  import { Field } from '$lib/ui';
  import ChangeDialog from './ChangeDialog.svelte';
  import HouseRuleRow from './HouseRuleRow.svelte';
  import { counted } from './library.svelte';
  import { followPreview } from './preview.svelte';
  import type { Change, Fields, HouseRule } from './types';

  let { rules }: { rules: HouseRule[] } = $props();

  const same = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
  const FILTERS: Record<string, (rule: HouseRule) => boolean> = {
    'Every rule': () => true,
    'Our stand-ins': ({ origin }) => origin === 'house',
    'The book’s': ({ origin }) => origin !== 'house',
    'Those you changed': (rule) => !same(rule.value, rule.default) || rule.id in values,
  };

  const room = useRoom();
  let query = $state('');
  let filter = $state('Every rule');
  /** What has been typed and not yet applied. */
  let values = $state.raw<Fields>({});
  let reviewing = $state(false);

  const find = $derived(finder(rules, ({ name, text, group }) => [name, text, group]));
  const groups = $derived(grouped(find(query).filter(FILTERS[filter] ?? Boolean)));
  const count = $derived(Object.keys(values).length);
  const change = $derived<Change>({ do: 'set_rules', values });
  const preview = followPreview(room, () => (count > 0 ? change : undefined));

  function set(rule: HouseRule, value: unknown) {
    const others = Object.entries(values).filter(([id]) => id !== rule.id);
    values = Object.fromEntries(same(value, rule.value) ? others : [...others, [rule.id, value]]);
  }
</script>

<p class="muted prose">
  Where our copy of the book gives no number, we chose one. Put your own in, and see what it does to each character
  before it applies.
</p>

<div class="row">
  <div class="grow">
    <Field label="Search"><input type="search" autocomplete="off" bind:value={query} /></Field>
  </div>
  <Field label="Show">
    <select bind:value={filter}>
      {#each Object.keys(FILTERS) as name (name)}<option>{name}</option>{/each}
    </select>
  </Field>
</div>

{#each groups as { title, items } (title)}
  <section>
    <h2 class="ruled">{title}</h2>
    <ul class="list">
      {#each items as rule (rule.id)}
        {const value = $derived(rule.id in values ? values[rule.id] : rule.value)}
        <HouseRuleRow
          {rule}
          {value}
          unsaved={rule.id in values}
          isDefault={same(value, rule.default)}
          error={preview.value?.slips.find(({ field }) => field === rule.id)?.message}
          onchange={(next) => set(rule, next)}
        />
      {/each}
    </ul>
  </section>
{:else}
  <p class="muted" role="status">No house rule matches.</p>
{/each}

{#if count > 0}
  <div class="card featured row spread bar">
    <b role="status">{counted(count, 'change')} not yet applied</b>
    <div class="row tight">
      <button onclick={() => (values = {})}>Discard</button>
      <button class="primary" onclick={() => (reviewing = true)}>See what it does</button>
    </div>
  </div>
{/if}

{#if reviewing}
  <ChangeDialog
    proposal={{ title: 'Change the house rules', action: 'Apply', change }}
    onclose={() => (reviewing = false)}
    ondone={() => (values = {})}
  />
{/if}

<style>
  .bar {
    position: sticky;
    bottom: calc(var(--bottom-bar) + var(--space-3));
    padding-block: var(--space-3);
  }
</style>
