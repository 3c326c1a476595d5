<!-- For a television: what every player may see, with nothing to press. -->
<script lang="ts">
  import Battlefield from '$lib/grid/Battlefield.svelte';
  import CreatureRow from '$lib/party/CreatureRow.svelte';
  import ClockAndPurse from '$lib/room/ClockAndPurse.svelte';
  import LogEntries from '$lib/room/LogEntries.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import PromptCard from './PromptCard.svelte';

  const room = useRoom();
  const { fight, cards, grid, prompts, log, questions, talk } = $derived(room.table);
  const shown = $derived(
    fight ? fight.order.flatMap((id) => room.card(id) ?? []) : cards.filter((it) => it.presence === 'present'),
  );
  const hasMiddle = $derived(!!grid?.on || prompts.length > 0 || !!talk);

  $effect(() => {
    if (room.isGm) room.seeAs('anyone');
  });
</script>

<PageTitle title="Shared screen" />

{#if !room.isGm}
  <main class={{ hasMiddle }}>
    <header class="row spread">
      <h1>{fight ? `Round ${fight.round}` : room.room.name}</h1>
      <p class="flavour" role="status">{room.linked ? questions[0]?.waiting_for : 'The link is lost. Trying again…'}</p>
      <ClockAndPurse />
    </header>
    <ol class="card" aria-label={fight ? 'Order of turns' : 'Who is here'} inert>
      {#each shown as card (card.id)}<li><CreatureRow {card} acting={card.id === fight?.acting} /></li>{/each}
    </ol>
    {#if hasMiddle}
      <div class="stack" inert>
        <Battlefield />
        {#if talk}
          <section class="card featured">
            <h2>A talk with {talk.with}</h2>
            <p>{talk.aim}</p>
          </section>
        {/if}
        {#each prompts as prompt, index (index)}<PromptCard {prompt} withButtons={false} />{/each}
      </div>
    {/if}
    <div class="card log" role="log" aria-label="Log"><div inert><LogEntries entries={log} /></div></div>
  </main>
{/if}

<style>
  main {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 2fr) minmax(0, 3fr);
    gap: var(--space-4);
    height: 100dvh;
    padding: var(--space-4);
  }

  main.hasMiddle {
    grid-template-columns: minmax(0, 2fr) minmax(0, 4fr) minmax(0, 2.5fr);
  }

  main > * {
    overflow: hidden;
  }

  header {
    grid-column: 1 / -1;
  }

  ol {
    align-self: start;
    max-height: 100%;
    padding: var(--space-1) 0;
    list-style: none;
  }

  li + li {
    border-top: var(--hairline);
  }

  /* Reversed, so that it rests on its newest line. */
  .log {
    display: flex;
    flex-direction: column-reverse;
    font-size: var(--text-l);
  }
</style>
