<script lang="ts">
  import { Chart, Empty, Field, percent } from '$lib/ui';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Route from '@lucide/svelte/icons/route';
  import X from '@lucide/svelte/icons/x';
  import OneOf from '$lib/gm/fields/OneOf.svelte';
  import { useBook } from './book.svelte';
  import { Forecast } from './forecast';
  import FullReport from './FullReport.svelte';
  import Gist from './Gist.svelte';
  import Outlook from './Outlook.svelte';
  import RestField from './RestField.svelte';
  import { matchupOf } from './simulator.svelte';
  import { chanceRange } from './words';
  import TwoHalves from './TwoHalves.svelte';

  interface Leg {
    id: string;
    rest: string | null;
  }

  const book = useBook();
  const storageKey = `fablehowl-row-${book.room.id}`;
  let kept = $state.raw(JSON.parse(localStorage.getItem(storageKey) ?? '[]') as Leg[]);
  let chosen = $state<number>();

  const usable = $derived(book.encounters.filter(({ plan }) => plan.encounter.foes.length > 0));
  const legs = $derived(
    kept.flatMap((leg) => usable.filter(({ id }) => id === leg.id).map((it) => ({ ...leg, ...it }))),
  );
  const forecast = new Forecast(book.room, () => {
    const encounters = legs.map(({ plan, rest }) => ({ ...plan.encounter, rest_before: rest }));
    return legs[0] && { ...matchupOf(legs[0].plan), encounters };
  });
  const reports = $derived(forecast.reports);
  const last = $derived(reports.at(-1));
  const shown = $derived(Math.min(chosen ?? Infinity, reports.length - 1));
  const report = $derived(reports[shown]);

  function keep(row: Leg[]) {
    kept = row.map(({ id, rest }) => ({ id, rest }));
    localStorage.setItem(storageKey, JSON.stringify(kept));
  }

  function add({ currentTarget: menu }: { currentTarget: HTMLSelectElement }) {
    keep([...legs, { id: menu.value, rest: null }]);
    menu.value = '';
  }
</script>

<TwoHalves title="A row of fights">
  {#snippet head()}
    <div>
      <h1>A row of fights</h1>
      <p class="flavour">One after another, with wounds and spent powers carried over.</p>
    </div>
  {/snippet}

  {#snippet settings()}
    <section class="stack tight">
      <h2 class="ruled">The fights</h2>
      <ol class="list">
        {#each legs as leg, place (place)}
          {const title = $derived(book.titleOf(leg.plan))}
          {const found = $derived(forecast.stale ? undefined : reports[place])}
          <li class="stack tight">
            <div class="row nowrap head">
              <h3 class="grow">{place + 1}. <a href="{book.href}/{leg.id}">{title}</a></h3>
              {#if place > 0}
                <button
                  class="quiet icon"
                  aria-label="Move {title} earlier"
                  onclick={() => keep(legs.toSpliced(place, 1).toSpliced(place - 1, 0, leg))}
                >
                  <ChevronUp />
                </button>
              {/if}
              <button class="quiet icon" aria-label="Take {title} out" onclick={() => keep(legs.toSpliced(place, 1))}>
                <X />
              </button>
            </div>
            {#if found}<Gist report={found} />{:else}<p class="small muted">…</p>{/if}
            <RestField
              label="Before fight {place + 1}"
              none="No rest"
              value={leg.rest}
              onchange={(rest) => keep(legs.with(place, { ...leg, rest }))}
            />
          </li>
        {/each}
      </ol>
      <Field label="Add a fight" hint="The first one’s heroes and tactics hold for the whole row.">
        <select onchange={add}>
          <option value="">Choose an encounter…</option>
          {#each usable as { id, plan } (id)}<option value={id}>{book.titleOf(plan)}</option>{/each}
        </select>
      </Field>
    </section>
  {/snippet}

  {#if legs.length === 0}
    <div class="card">
      <Empty
        icon={Route}
        title="No fights in the row yet"
        text="Three easy fights can add up to a deadly day. Line up your encounters to see how far the party gets."
      />
    </div>
  {:else}
    {#if last && reports.length > 1}
      <section class="stack tight">
        <h2 class="ruled">How far they get</h2>
        <p>
          The party wins the whole row <b>{percent(last.victory_so_far.chance)}</b> of the time
          <span class="muted">({chanceRange(last.victory_so_far)})</span>.
        </p>
        <Chart
          label="The chance of winning each fight and all before it"
          across="Fight"
          series={[
            { name: 'Won so far', points: reports.map((it, place) => ({ x: place + 1, y: it.victory_so_far.chance })) },
          ]}
          height={170}
        />
        <OneOf
          label="The report on one fight, for a party that gets there"
          options={reports.map((_, place): [number, string] => [place, `Fight ${place + 1}`])}
          bind:value={() => shown, (place) => (chosen = place)}
        />
      </section>
    {/if}
    <Outlook {forecast} {report} />
    {#if report?.fights}<FullReport {report} />{/if}
  {/if}
</TwoHalves>

<style>
  .head {
    gap: 0;
  }

  li {
    padding-bottom: var(--space-4);
  }
</style>
