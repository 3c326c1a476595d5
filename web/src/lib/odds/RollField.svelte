<!-- One line of dice notation, and its odds as they were last worked out. -->
<script lang="ts">
  import { ApiFailure } from '$lib/api/client';
  import type { DiceOdds } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import X from '@lucide/svelte/icons/x';
  import { fetchDiceOdds } from './requests';

  interface Props {
    label: string;
    dice: string;
    odds: DiceOdds | undefined;
    /** Its colour in the chart, if it is there. */
    colour: string | undefined;
    onodds: (odds: DiceOdds | undefined) => void;
    onremove?: () => void;
  }

  let { label, dice = $bindable(), odds, colour, onodds, onremove }: Props = $props();

  const PAUSE_MILLISECONDS = 250;

  const id = $props.id();
  const room = useRoom();
  let refusal = $state('');

  $effect(() => {
    const [asked, request] = [dice.trim(), new AbortController()];
    const pause = setTimeout(async () => {
      const answer = asked ? await fetchDiceOdds(room, asked, request.signal) : undefined;
      if (request.signal.aborted) return;
      refusal = answer instanceof ApiFailure ? answer.message : '';
      onodds(answer instanceof ApiFailure ? undefined : answer);
    }, PAUSE_MILLISECONDS);
    return () => {
      clearTimeout(pause);
      request.abort();
    };
  });

  const figure = (number: number) => number.toLocaleString('en', { maximumFractionDigits: 2 });
</script>

<div class="roll" style:border-color={colour}>
  <div class="row tight nowrap">
    <input
      class="grow"
      aria-label={label}
      aria-describedby={id}
      aria-invalid={!!refusal}
      placeholder="4d6kh3"
      autocapitalize="off"
      autocomplete="off"
      spellcheck="false"
      bind:value={dice}
    />
    {#if onremove}<button class="quiet icon" aria-label="Remove {label}" onclick={onremove}><X /></button>{/if}
  </div>
  <p {id} class={['small', refusal ? 'refusal' : 'muted']} aria-live="polite">
    {#if refusal}
      {refusal}
    {:else if odds}
      Mean <b>{figure(odds.mean)}</b> · spread {figure(odds.standard_deviation)} · from
      {odds.outcomes[0]?.value} to {odds.outcomes.at(-1)?.value}
    {/if}
  </p>
</div>

<style>
  .roll {
    padding-left: var(--space-3);
    border-left: 4px solid var(--rule);
  }

  p {
    min-height: 1.3em;
    margin-top: var(--space-1);
    line-height: 1.3;
    overflow-wrap: anywhere;
  }

  b {
    color: var(--ink);
  }

  .refusal {
    color: var(--danger);
    font-weight: 600;
  }
</style>
