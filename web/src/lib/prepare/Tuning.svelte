<script lang="ts">
  import type { Group, Lever, Plan, Proposal } from '$lib/api/types';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import OneOf from '$lib/gm/fields/OneOf.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { Dialog, toasts } from '$lib/ui';
  import { useBook } from './book.svelte';
  import Gist from './Gist.svelte';
  import { matchupOf, Simulator } from './simulator.svelte';
  import { AS_WRITTEN, counted } from './words';

  interface Props {
    plan: Plan;
    onpick: (foes: Group[]) => void;
    onclose: () => void;
  }

  let { plan, onpick, onclose }: Props = $props();

  const LEVERS: Record<Lever, string> = {
    numbers: 'Change their numbers',
    strength: 'Change their strength',
    health_and_power: 'Trade health for power',
  };

  const book = useBook();
  const simulator = new Simulator(book.room);
  let chance = $state<number | null>(80);
  let rounds = $state<number | null>(null);
  const proposals = $derived(simulator.running ? [] : (simulator.news?.findings.proposals ?? []));

  function propose() {
    simulator.run({ ...matchupOf(plan), task: { kind: 'tune', wish: { victory: (chance ?? 0) / 100, rounds } } });
  }

  function pick({ encounter }: Proposal) {
    const [before, setFoes] = [plan.encounter.foes, onpick];
    setFoes(encounter.foes);
    toasts.notice('The encounter is tuned.', { label: 'Put it back', onclick: () => setFoes(before) });
    onclose();
  }
</script>

<Dialog
  open
  title="Tune it"
  description="Say how it should go. Other numbers and strengths of the same foes are tried until it does."
  {onclose}
  onsubmit={propose}
>
  <OneOf
    label="It should be"
    options={[
      [95, 'Easy'],
      [80, 'Fair'],
      [60, 'Hard'],
      [30, 'Deadly'],
    ]}
    bind:value={() => chance ?? undefined, (wanted) => (chance = wanted ?? null)}
  />
  <div class="wishes">
    <NumberField label="Chance of victory" hint="In percent" min={1} max={99} required bind:value={chance} />
    <NumberField label="Rounds" hint="Empty for any length" min={1} max={100} bind:value={rounds} />
  </div>

  {#if simulator.running}
    <p class="small muted">
      Trying them out: {counted(simulator.stale ? 0 : (simulator.news?.played ?? 0), 'fight')} so far
      <progress aria-label="Tuning"></progress>
    </p>
  {:else}
    <Refusal failure={simulator.failure} />
  {/if}
  {#if proposals.length > 0}
    <ul class="stack tight" aria-label="Proposals" {@attach (list) => list.scrollIntoView({ block: 'nearest' })}>
      {#each proposals as proposal (proposal.lever)}
        <li class="button choice">
          <div class="row spread tight">
            <h3>{LEVERS[proposal.lever]}</h3>
            <span class={['badge', proposal.fits ? 'good' : 'warn']}>
              {proposal.fits ? 'Fits' : 'As near as it gets'}
            </span>
          </div>
          {#each proposal.encounter.foes as { creature, count, strength }, place (place)}
            {const { health, power } = $derived(strength ?? AS_WRITTEN)}
            <p class="small">
              <b>{count} × {book.creatureName(creature)}</b>
              {#if health !== 100 || power !== 100}at {health}% health and {power}% power{/if}
            </p>
          {/each}
          <Gist report={proposal.report} />
          <button type="button" class="cover" aria-label={LEVERS[proposal.lever]} onclick={() => pick(proposal)}
          ></button>
        </li>
      {/each}
    </ul>
    <p class="small muted" role="status">Tap one to use it.</p>
  {/if}

  {#snippet footer()}
    <button type="button" onclick={() => (simulator.running ? simulator.stop() : onclose())}>
      {simulator.running ? 'Stop' : 'Cancel'}
    </button>
    <button type="submit" class={{ primary: proposals.length === 0 }}>Propose foes</button>
  {/snippet}
</Dialog>

<style>
  .wishes {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-4);
  }

  progress {
    display: block;
    width: 100%;
  }
</style>
