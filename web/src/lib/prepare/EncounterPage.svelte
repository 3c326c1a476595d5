<script lang="ts">
  import type { Group, Plan, SavedPlan } from '$lib/api/types';
  import { Button, Empty } from '$lib/ui';
  import Scale from '@lucide/svelte/icons/scale';
  import Sliders from '@lucide/svelte/icons/sliders-horizontal';
  import { useBook } from './book.svelte';
  import Circumstances from './Circumstances.svelte';
  import EncounterMenu from './EncounterMenu.svelte';
  import Foes from './Foes.svelte';
  import { Forecast } from './forecast';
  import FullReport from './FullReport.svelte';
  import Outlook from './Outlook.svelte';
  import { matchupOf } from './simulator.svelte';
  import StartButton from './StartButton.svelte';
  import Tuning from './Tuning.svelte';
  import TwoHalves from './TwoHalves.svelte';

  let { id, plan }: SavedPlan = $props();

  const book = useBook();
  const { foes } = $derived(plan.encounter);
  const forecast = new Forecast(book.room, () => (foes.length > 0 ? matchupOf(plan) : undefined));
  const [report] = $derived(forecast.reports);
  let tuning = $state(false);

  const change = (part: Partial<Plan>) => book.set(id, { ...plan, ...part });
  const setFoes = (foes: Group[]) => change({ encounter: { ...plan.encounter, foes } });
</script>

<TwoHalves title={book.titleOf(plan)} gist={report}>
  {#snippet head()}
    <h1 class="sr-only">{book.titleOf(plan)}</h1>
    <input
      aria-label="Name of the encounter"
      placeholder="Name this encounter"
      maxlength="60"
      bind:value={() => plan.name, (name) => change({ name })}
    />
    <div class="row">
      <Button why={foes.length > 0 ? null : 'It needs foes'} onclick={() => (tuning = true)}>
        <Sliders /> Tune it
      </Button>
      <StartButton {id} {plan} primary />
      <EncounterMenu {id} {plan} />
    </div>
  {/snippet}

  {#snippet settings()}
    <Foes {foes} onchange={setFoes} />
    <Circumstances {plan} onchange={change} />
  {/snippet}

  {#if foes.length === 0}
    <div class="card">
      <Empty icon={Scale} title="Nobody to fight yet" text="Add a foe, and the odds appear here as you go." />
    </div>
  {:else}
    <Outlook {forecast} {report} />
    {#if report}<FullReport {report} />{/if}
  {/if}
</TwoHalves>

{#if tuning}<Tuning {plan} onpick={setFoes} onclose={() => (tuning = false)} />{/if}

<style>
  input {
    flex: 1 1 18rem;
    padding: 0;
    border-width: 0 0 1px;
    border-color: var(--rule);
    border-radius: 0;
    background: none;
    font: 600 var(--text-xxl) / 1.15 var(--serif);
    text-overflow: ellipsis;
    outline-offset: 2px;
  }

  input::placeholder {
    font-style: italic;
    font-weight: 400;
  }
</style>
