<!-- Creatures' chances to pass one test: at each step of the difficulty guide, and at one more difficulty if given. -->
<script lang="ts">
  import { ApiFailure } from '$lib/api/client';
  import { useRoom } from '$lib/room/room.svelte';
  import { percent } from '$lib/ui';
  import { fetchCheckOdds } from './requests';

  let { who, test, difficulty }: { who: string[]; test: string; difficulty?: number | null } = $props();

  const HARDEST = 1000;

  const room = useRoom();
  const guide = $derived(room.catalog.difficulties);
  /** As text, so that an update of the table that leaves it the same asks nothing anew. */
  const question = $derived.by(() => {
    const own =
      difficulty != null && Number.isInteger(difficulty) && Math.abs(difficulty) <= HARDEST ? [difficulty] : [];
    const difficulties = [...guide.map(({ value }) => value), ...own].filter((it, at, all) => all.indexOf(it) === at);
    return JSON.stringify({ who, test, difficulties: difficulties.sort((a, b) => a - b) });
  });
  let shown = $state.raw<{ difficulties: number[]; rows: { id: string; chances: number[] }[] }>();

  $effect(() => {
    const { who, test, difficulties } = JSON.parse(question) as { who: string[]; test: string; difficulties: number[] };
    const request = new AbortController();
    const asked = who.map(async (id) => {
      const chances = await fetchCheckOdds(room, id, test, difficulties, request.signal);
      return chances instanceof ApiFailure ? [] : [{ id, chances }];
    });
    void Promise.all(asked).then((rows) => request.signal.aborted || (shown = { difficulties, rows: rows.flat() }));
    return () => request.abort();
  });
</script>

{#if shown && shown.rows.length > 0}
  {const named = $derived(shown.rows.length > 1)}
  <table class="small">
    <caption>Chance to pass, by difficulty</caption>
    <thead>
      <tr>
        {#if named}<th scope="col"><span class="sr-only">Who</span></th>{/if}
        {#each shown.difficulties as value (value)}
          {const name = $derived(guide.find((step) => step.value === value)?.name)}
          <th scope="col" class={{ chosen: value === difficulty }} title={name}>
            {value}<span class="sr-only">{name}</span>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each shown.rows as { id, chances } (id)}
        <tr>
          {#if named}<th scope="row">{room.card(id)?.name}</th>{/if}
          {#each chances as chance, index (index)}
            <td class={{ chosen: shown.difficulties[index] === difficulty }}>{percent(chance, 0)}</td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}

<style>
  caption {
    padding-bottom: 0;
  }

  tr :is(th, td) {
    padding: var(--space-1);
    text-align: center;
  }

  thead th {
    font-size: inherit;
    letter-spacing: 0;
  }

  tbody th[scope='row'] {
    padding-left: 0;
    text-align: left;
    overflow-wrap: anywhere;
  }

  .chosen {
    background: var(--accent-wash);
    color: var(--accent);
    font-weight: 700;
  }
</style>
