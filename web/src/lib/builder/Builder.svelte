<script lang="ts">
  import OfferButton from '$lib/room/OfferButton.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Dialog, Menu, Switch } from '$lib/ui';
  import ArrowLeft from '@lucide/svelte/icons/arrow-left';
  import ArrowRight from '@lucide/svelte/icons/arrow-right';
  import RotateCcw from '@lucide/svelte/icons/rotate-ccw';
  import ScrollText from '@lucide/svelte/icons/scroll-text';
  import Sparkles from '@lucide/svelte/icons/sparkles';
  import { onDestroy, tick, untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import Companion from './Companion.svelte';
  import Deal from './Deal.svelte';
  import { finish } from './finish';
  import LastStep from './LastStep.svelte';
  import { chosenWords, leftWords } from './step-words';
  import StepList from './StepList.svelte';
  import StepOptions from './StepOptions.svelte';
  import { LAST_STEP, type Workbench } from './workbench.svelte';

  let { bench }: { bench: Workbench } = $props();

  const room = useRoom();
  const roomy = new MediaQuery('min-width: 62rem');

  const { view, step } = $derived(bench);
  const who = $derived(bench.subject.who);
  const name = $derived((who ? room.card(who)?.name : bench.name.trim()) || 'Your hero');
  const title = $derived(who ? `Level up ${name}` : 'Build a hero');
  const lastTitle = $derived(who ? 'Review' : 'Name and story');
  const order = $derived([...view.steps.map(({ id }) => id), LAST_STEP]);
  const place = $derived(order.indexOf(step?.id ?? LAST_STEP));
  const [previous, next] = $derived([order[place - 1], order[place + 1]]);
  const problems = $derived(step && chosenWords(step) ? bench.problemsAt(step) : []);
  const trouble = $derived(bench.trouble ?? bench.autosave.trouble);
  const waives = $derived(room.isGm && view.problems.length > 0);
  const suggested = $derived(JSON.stringify(view.suggested) === JSON.stringify(view.build) ? null : view.suggested);

  let heading = $state<HTMLElement>();
  let drawerOpen = $state(false);
  let refusal = $state<string>();
  let finishing = false;

  $effect(() => {
    void room.room;
    untrack(() => bench.refresh());
  });

  onDestroy(() => bench.autosave.flush());

  async function go(to: string) {
    bench.goTo(to);
    refusal = undefined;
    await tick();
    heading?.focus({ preventScroll: true });
    scrollTo({ top: 0 });
  }

  async function send() {
    if (finishing) return;
    finishing = true;
    refusal = await finish(room, bench, waives).finally(() => (finishing = false));
  }
</script>

<svelte:head><title>{title} · {room.room.name}</title></svelte:head>
<svelte:document onvisibilitychange={() => bench.autosave.flush()} />

<div class="page builder stack" aria-busy={bench.busy || bench.autosave.unsaved}>
  <header class="row nowrap">
    <div class="grow">
      <h1>{title}</h1>
      <p class="muted small">Level {view.level} · {trouble ? 'Not saved yet' : 'Saved as you go'}</p>
    </div>
    {#if suggested}
      <button
        aria-label="Suggest a build"
        onclick={() => bench.replace(suggested, 'The suggested build is filled in. Change whatever you like.')}
      >
        <Sparkles /> <span>Suggest<span class="laptop-only">&nbsp;a build</span></span>
      </button>
    {/if}
    <Menu
      label="More for this build"
      items={[{ label: 'Start over', icon: RotateCcw, onselect: () => bench.startOver() }]}
    />
  </header>

  <StepList {bench} {lastTitle} ongo={go} />

  <div class="bench">
    <section class="stack" aria-labelledby="step-title">
      <div class="intro row spread">
        <div class="stack tight">
          <h2 id="step-title" tabindex="-1" bind:this={heading}>{step?.title ?? lastTitle}</h2>
          {#if step?.help}<p class="muted prose">{step.help}</p>{/if}
        </div>
        {#if room.isGm && step}<Switch label="Allow what is barred" bind:checked={bench.bending} />{/if}
      </div>

      {#if step}
        {#if problems.length > 0}
          <div class="callout danger" role="alert">
            {#each problems as problem, index (index)}<p>{problem.message}</p>{/each}
          </div>
        {/if}
        {#if step.offer}<div><OfferButton offer={step.offer} /></div>{/if}
        {#if step.kind === 'deal'}
          {#if step.deal.length > 0}<Deal {bench} {step} />{/if}
        {:else}
          {#key step.id}<StepOptions {bench} {step} />{/key}
        {/if}
      {:else}
        <LastStep {bench} ongo={go} />
      {/if}

      <footer>
        {#if refusal}<p class="callout danger" role="alert">{refusal}</p>{/if}
        {#if trouble}
          <p class="callout warn row spread nowrap" role="alert">
            {trouble} <button onclick={() => bench.refresh()}>Try again</button>
          </p>
        {/if}
        <div class="controls row nowrap tight">
          <button class="icon" aria-label="Back" aria-disabled={!previous} onclick={() => previous && go(previous)}>
            <ArrowLeft />
          </button>
          {#if !roomy.current}
            <button class="icon" aria-label="Sheet and party" onclick={() => (drawerOpen = true)}>
              <ScrollText />
            </button>
          {/if}
          <p class={['budget grow', { over: (step?.budget?.left ?? 0) < 0 }]} role="status">
            {#if step?.budget}<span class="label">{step.budget.unit}</span> <b>{leftWords(step.budget.left)}</b>{/if}
          </p>
          {#if next}
            <button class="primary" onclick={() => go(next)}>Next <ArrowRight /></button>
          {:else}
            <button class="primary" onclick={send}>
              {who ? 'Level up' : room.isGm ? 'Add to the party' : 'Join the party'}{waives ? ' anyway' : ''}
            </button>
          {/if}
        </div>
      </footer>
    </section>

    {#if roomy.current}<aside class="card" aria-label="Sheet and party"><Companion {bench} {name} /></aside>{/if}
  </div>
</div>

{#if !roomy.current}
  <Dialog bind:open={drawerOpen} title="Sheet and party"><Companion {bench} {name} /></Dialog>
{/if}

<style>
  .builder {
    max-width: 84rem;
    padding-block: var(--space-4) 0;
  }

  h1 {
    font-size: clamp(var(--text-xl), 3vw, 2.25rem);
  }

  .bench {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-5);
  }

  section {
    min-height: calc(100dvh - 14rem - var(--bottom-bar));
  }

  footer {
    position: sticky;
    bottom: var(--bottom-bar);
    margin: auto calc(-1 * var(--space-4)) 0;
    border-top: var(--hairline);
    background: var(--paper);
  }

  .controls {
    padding: var(--space-2) var(--space-4);
  }

  .budget {
    display: grid;
    line-height: 1.15;
    text-align: center;
  }

  .budget b {
    color: var(--accent);
    font-size: var(--text-l);
  }

  .over b {
    color: var(--danger);
  }

  aside {
    position: sticky;
    top: 4.5rem;
    max-height: calc(100dvh - 5.5rem);
    margin-bottom: var(--space-4);
    padding: var(--space-1) var(--space-4) var(--space-4);
    overflow-y: auto;
    scrollbar-width: thin;
  }

  @media (min-width: 62rem) {
    .bench {
      grid-template-columns: minmax(0, 1fr) 24rem;
    }

    footer {
      margin-inline: -2px;
    }

    .controls {
      padding: var(--space-3) 2px;
    }
  }
</style>
