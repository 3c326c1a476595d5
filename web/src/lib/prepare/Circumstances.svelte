<script lang="ts">
  import type { Encounter, Plan, Start, Tactics } from '$lib/api/types';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import WhoField from '$lib/gm/fields/WhoField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field } from '$lib/ui';
  import RestField from './RestField.svelte';

  /** Everything about an encounter but its foes. */
  let { plan, onchange }: { plan: Plan; onchange: (part: Partial<Plan>) => void } = $props();

  const STARTS: { id: Start; name: string }[] = [
    { id: 'party_first', name: 'The party strikes first' },
    { id: 'foes_first', name: 'The foes strike first' },
    { id: 'party_sneaks', name: 'The party sneaks up' },
    { id: 'foes_sneak', name: 'The foes sneak up' },
  ];
  const TACTICS: [Tactics, string][] = [
    ['sharp', 'Sharply'],
    ['ordinary', 'Ordinarily'],
    ['careless', 'Carelessly'],
    ['attacks_only', 'With attacks only'],
  ];
  const SIDES = [
    ['party', 'The party plays'],
    ['foes', 'The foes play'],
  ] as const;

  const room = useRoom();
  const party = $derived(
    room.table.cards.filter(
      (it) => it.side === 'party' && it.presence === 'present' && it.life !== 'dead' && !it.leader,
    ),
  );
  const ids = $derived(party.map(({ id }) => id));

  const change = (part: Partial<Encounter>) => onchange({ encounter: { ...plan.encounter, ...part } });

  /** Whoever sits out and is away just now still sits out when they are back. */
  function setTakingPart(chosen: string[]) {
    onchange({ sitting_out: [...new Set([...plan.sitting_out, ...ids])].filter((id) => !chosen.includes(id)) });
  }
</script>

<section class="stack">
  <h2 class="ruled">The party</h2>
  {#if party.length > 0}
    <WhoField
      label="Who takes part"
      among={party}
      bind:chosen={() => ids.filter((id) => !plan.sitting_out.includes(id)), setTakingPart}
    />
  {:else}
    <p class="muted">There are no heroes yet. Invite your players, or <a href="/c/{room.id}/pick">add a hero</a>.</p>
  {/if}
  <RestField
    label="Work out the odds"
    none="With today’s wounds"
    value={plan.encounter.rest_before}
    onchange={(rest_before) => change({ rest_before })}
  />
</section>

<section class="stack">
  <h2 class="ruled">How it is fought</h2>
  {#if room.catalog.uses_opener}
    <NamedField
      label="How it opens"
      options={STARTS}
      bind:value={() => plan.encounter.start, (start) => change({ start: start as Start })}
    />
  {/if}
  <div class="grid">
    {#each SIDES as [side, label] (side)}
      <Field {label}>
        <select
          bind:value={() => plan.style[side], (tactics) => onchange({ style: { ...plan.style, [side]: tactics } })}
        >
          {#each TACTICS as [tactics, words] (tactics)}<option value={tactics}>{words}</option>{/each}
        </select>
      </Field>
    {/each}
  </div>
</section>

<style>
  .grid {
    --column: 10rem;
  }
</style>
