<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';
  import type { Question, Reply } from '$lib/api/types';
  import { tools } from '$lib/gm/tools.svelte';
  import LogLines from '$lib/room/LogLines.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { isOccupied } from '$lib/shell/keys';
  import { toasts } from '$lib/ui';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import ChevronUp from '@lucide/svelte/icons/chevron-up';
  import Hourglass from '@lucide/svelte/icons/hourglass';
  import ChoiceAnswer from './ChoiceAnswer.svelte';
  import DiceAnswer from './DiceAnswer.svelte';
  import NumberAnswer from './NumberAnswer.svelte';

  /** Only the `first` question takes keys and focus. */
  let { question, first }: { question: Question; first: boolean } = $props();

  const room = useRoom();
  const id = $props.id();
  const { asking, yours } = $derived(question);
  let steppingIn = $state(false);
  let folded = $state(false);
  let failure = $state.raw<ApiFailure | null>(null);
  let busy = false;

  const answering = $derived(!!asking && (yours || steppingIn));
  const takesFocus = $derived(answering && first);

  async function answer(reply: Reply): Promise<boolean> {
    if (busy) return false;
    busy = true;
    const newest = room.table.log.at(-1)?.id;
    const refused = await room.answer(question.id, reply);
    busy = false;
    failure = refused;
    if (!refused) tellOutcome(newest);
    return !refused;
  }

  /** On a page that shows no results itself, whoever answered would not otherwise learn how it went. */
  function tellOutcome(before: string | undefined) {
    const entry = room.table.log.at(-1);
    if (!entry || entry.id === before || document.querySelector('[role=log], .outcome > *')) return;
    const lines = entry.lines.filter((line) => line.tone !== 'quiet' && line.tone !== 'heading');
    const told = lines.map(({ text, figures }) => [text, ...figures.map((it) => `(${it.label} ${it.value.total})`)]);
    if (told.length > 0) toasts.notice(told.flat().join(' '));
  }

  /** Focus follows only from nowhere, or from the controls of the turn that led to the question. */
  function takeFocus(card: HTMLElement) {
    const focused = document.activeElement;
    if (isOccupied() || !(focused === document.body || focused?.closest('[data-turn]'))) return;
    const field = matchMedia('(pointer: fine)').matches && card.querySelector<HTMLElement>('[data-typed]');
    (field || card.querySelector('h2'))?.focus({ preventScroll: true });
  }
</script>

<div class={['card stack tight', { answering }]} role="group" aria-labelledby={id} {@attach takesFocus && takeFocus}>
  <div class="row spread nowrap head">
    <h2 {id} class="grow" tabindex="-1">
      {#if answering}{question.prompt}{:else}<Hourglass /> {question.waiting_for}{/if}
    </h2>
    <button
      class="quiet icon"
      aria-label={folded ? 'Show the question' : 'Fold the question away'}
      onclick={() => (folded = !folded)}
    >
      {#if folded}<ChevronUp />{:else}<ChevronDown />{/if}
    </button>
  </div>

  <div class="stack tight" hidden={folded}>
    {#if question.so_far.length > 0}
      <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach it to scroll it) -->
      <div class="so-far" tabindex="0" role="group" aria-label="So far">
        <div><LogLines lines={question.so_far} /></div>
      </div>
    {/if}

    {#if !answering}
      {#if question.prompt}<p class="muted">{question.prompt}</p>{/if}
    {:else if asking?.kind === 'choice'}
      <ChoiceAnswer about={question.about} habit={asking.habit} options={asking.options} keys={first} {answer} />
    {:else if asking?.kind === 'number'}
      <NumberAnswer suggested={asking.suggested} check={asking.check} {answer} />
    {:else if asking?.kind === 'dice'}
      <DiceAnswer count={asking.count} sides={asking.sides} {answer} />
    {:else}
      <button class="primary" onclick={() => tools.open('ruling', question.id)}>Make a ruling…</button>
    {/if}
    <Refusal {failure} />

    {#if question.can_withdraw || (asking && !answering)}
      <div class="row tight">
        {#if asking && !answering}<button onclick={() => (steppingIn = true)}>Answer for them</button>{/if}
        {#if question.can_withdraw}
          <button class="quiet" onclick={() => room.withdraw(question.id)}>
            {asking?.kind === 'ruling' ? 'Turn it down' : 'Take the action back'}
          </button>
        {/if}
      </div>
    {/if}
  </div>
</div>

<style>
  .card {
    flex: none;
    padding: 0 var(--space-4) var(--space-3);
    overflow: hidden;
    border-color: var(--accent);
    animation: rise var(--quick);
  }

  .card:has(> [hidden]) {
    padding-bottom: 0;
  }

  .head {
    margin-inline: calc(-1 * var(--space-4));
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-4);
    background: var(--accent-wash);
  }

  .answering .head {
    background: var(--accent);
    color: var(--on-accent);
  }

  .head button {
    color: inherit;
    outline-color: currentColor;
    outline-offset: -4px;
  }

  h2 {
    font-size: var(--text-l);
    text-wrap: wrap;
  }

  /* Reversed, so that it rests on its newest line. */
  .so-far {
    position: relative;
    display: flex;
    flex-direction: column-reverse;
    max-height: 20dvh;
    overflow: hidden auto;
    font-size: var(--text-s);
  }

  @keyframes rise {
    from {
      translate: 0 1rem;
    }
  }
</style>
