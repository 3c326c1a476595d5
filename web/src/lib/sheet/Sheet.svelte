<!-- One creature's sheet. Mount it anew for another creature. -->
<script lang="ts">
  import type { SheetPage } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Tabs from '$lib/ui/Tabs.svelte';
  import Mentions from '$lib/wiki/Mentions.svelte';
  import { onDestroy, untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import Gear from './Gear.svelte';
  import Habits from './Habits.svelte';
  import { Manuscript } from './manuscript.svelte';
  import Numbers from './Numbers.svelte';
  import Outcome from './Outcome.svelte';
  import Powers from './Powers.svelte';
  import PrintedSheet from './PrintedSheet.svelte';
  import SheetHead from './SheetHead.svelte';
  import History from './History.svelte';
  import { fetchTimeline } from './requests';
  import Writing from './Writing.svelte';

  let { page }: { page: SheetPage } = $props();

  const room = useRoom();
  const roomy = new MediaQuery('min-width: 62rem');

  const sheet = $derived(page.sheet);
  const who = $derived(sheet.card.id);
  // The table's card is newer than the sheet's until that has been fetched again.
  const card = $derived(room.card(who) ?? sheet.card);
  const runs = $derived(card.yours && !room.viewAs);

  const story = untrack(() => new Manuscript(room, who, 'story', page));
  const note = untrack(() => (room.isGm ? new Manuscript(room, who, 'gm-note', page) : undefined));

  $effect(() => {
    const fresh = page;
    untrack(() => [story, note].forEach((manuscript) => manuscript?.receive(fresh)));
  });

  const saveNow = () => [story, note].forEach((manuscript) => manuscript?.autosave.flush());
  onDestroy(saveNow);

  const tabs = $derived([
    ...(roomy.current ? [] : [{ value: 'numbers', label: 'Numbers' }]),
    { value: 'powers', label: 'Powers' },
    { value: 'gear', label: 'Gear' },
    { value: 'story', label: 'Story', attention: (story.conflict ?? note?.conflict) && 'not saved' },
    { value: 'timeline', label: 'Timeline' },
  ]);
  let chosenTab = $state('numbers');
  const tab = $derived(roomy.current && chosenTab === 'numbers' ? 'powers' : chosenTab);

  let outcome = $state<ReturnType<typeof Outcome>>();

  async function roll(test: string) {
    outcome?.expectOne();
    if (!(await room.send({ do: 'check', who, test }))) outcome?.dismiss();
  }

  function watchOffers({ target }: Event) {
    if (target instanceof Element && target.closest('.offer button:not([aria-disabled])')) outcome?.expectOne();
  }
</script>

<svelte:head><title>{card.name} · {room.room.name}</title></svelte:head>
<svelte:document onvisibilitychange={saveNow} />

{#snippet numbers()}
  <Numbers {who} groups={sheet.facts.groups} onroll={runs ? roll : undefined} />
{/snippet}

<div class="page stack no-print">
  <SheetHead {card} progress={sheet.facts.progress} {runs} />
  {#each sheet.facts.notices as notice, index (index)}<p class="callout warn">{notice}</p>{/each}
  <Mentions kind="Character" name={card.name} />

  <div class="leaves" onclickcapture={watchOffers}>
    {#if roomy.current}{@render numbers()}{/if}
    <Tabs label="Parts of the sheet" {tabs} bind:value={() => tab, (value) => (chosenTab = value)}>
      {#snippet children(shown)}
        {#if shown === 'numbers'}
          {@render numbers()}
        {:else if shown === 'powers'}
          <div class="stack">
            <Powers {sheet} />
            {#if sheet.habits.length > 0}<Habits {who} habits={sheet.habits} />{/if}
          </div>
        {:else if shown === 'gear'}
          <Gear {sheet} />
        {:else if shown === 'story'}
          <div class="stack">
            {#if runs}
              <Writing
                manuscript={story}
                label="{card.name}'s story"
                placeholder="Where do they come from? What do they want?"
              />
            {:else}
              <p class={story.text ? 'told prose' : 'flavour'}>{story.text || 'No story has been written yet.'}</p>
            {/if}
            {#if note}<Writing manuscript={note} label="Private note" placeholder="Only the GM sees this." />{/if}
          </div>
        {:else}
          <History
            label="Timeline"
            empty="Levels, finds, falls and victories are remembered here."
            fetchPage={(before) => fetchTimeline(room, who, before)}
          />
        {/if}
      {/snippet}
    </Tabs>
  </div>

  <Outcome bind:this={outcome} name={card.name} />
</div>

<PrintedSheet {sheet} story={story.text} portrait={room.portraitUrl(who)} />

<style>
  .page {
    max-width: 78rem;
    padding-top: clamp(var(--space-4), 2vw, var(--space-5));
  }

  .leaves {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-6);
  }

  .leaves :global(.tabs > button) {
    flex: 1 0 auto;
    padding-inline: var(--space-2);
  }

  .told {
    font: 1.1875rem / 1.45 var(--serif);
    white-space: pre-wrap;
  }

  @media (min-width: 62rem) {
    .leaves {
      grid-template-columns: repeat(2, minmax(0, 1fr));
    }
  }
</style>
