<script lang="ts">
  import Battlefield from '$lib/grid/Battlefield.svelte';
  import Roster from '$lib/party/Roster.svelte';
  import FromHere from '$lib/prepare/FromHere.svelte';
  import BesideTheLog from '$lib/room/BesideTheLog.svelte';
  import ClockAndPurse from '$lib/room/ClockAndPurse.svelte';
  import Latest from '$lib/room/Latest.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import UndoButtons from '$lib/room/UndoButtons.svelte';
  import Prompts from '$lib/world/Prompts.svelte';
  import FightOrder from '$lib/turn/FightOrder.svelte';
  import OrderStrip from '$lib/turn/OrderStrip.svelte';
  import TurnPanel from '$lib/turn/TurnPanel.svelte';
  import Flag from '@lucide/svelte/icons/flag';
  import NextSteps from './NextSteps.svelte';
  import Toolbar from './Toolbar.svelte';
  import { tools } from './tools.svelte';

  const room = useRoom();
  const { fight, turn, grid } = $derived(room.table);
  const acting = $derived(room.card(turn?.who));
</script>

<PageTitle title={fight ? 'Fight' : 'Table'} />

<BesideTheLog>
  {#snippet children(logBeside)}
    {#if fight}
      <div class="row">
        <h1>Round {fight.round}</h1>
        {#if fight.practice}<span class="badge">Practice</span>{/if}
        {#if logBeside}<FromHere />{/if}
        {#if grid?.on}<OrderStrip {fight} />{/if}
        <span class="end">
          {#if logBeside}
            <button class="quiet" onclick={() => tools.open('end-fight')}><Flag /> End the fight</button>
          {:else}
            <UndoButtons />
          {/if}
        </span>
      </div>
      {#if logBeside}<Toolbar />{:else}<Latest size="short" />{/if}
      {#each room.table.prompts as { title, notes }, index (index)}
        {#if notes}
          <details class="callout warn small notes">
            <summary>Your notes for {title}</summary>
            <p class="lines">{notes}</p>
          </details>
        {/if}
      {/each}
      <div class={['fight', { mapped: grid?.on }]}>
        {#if grid?.on}<Battlefield />{/if}
        {#if turn && acting}<TurnPanel card={acting} offers={turn.offers} />{/if}
        <div class="order stack">
          {#if !logBeside}<FromHere />{/if}
          <FightOrder {fight} />{#if !grid?.on}<Battlefield />{/if}
        </div>
      </div>
      {#if !logBeside}<Toolbar />{/if}
    {:else}
      <div class="row spread">
        <h1>The table</h1>
        {#if !logBeside}<UndoButtons />{/if}
        <ClockAndPurse />
      </div>
      {#if logBeside}<Toolbar />{/if}
      <NextSteps />
      <Prompts />
      {#if !logBeside}
        <Toolbar />
        <Latest size="short" />
      {/if}
      <Roster />
      <Battlefield />
    {/if}
  {/snippet}
</BesideTheLog>

<style>
  h1 {
    font-size: 2rem;
  }

  .end {
    margin-block: calc(-1 * var(--space-1));
    margin-left: auto;
  }

  .notes {
    padding-block: 0;
  }

  .notes p {
    padding-bottom: var(--space-3);
  }

  .fight {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-4);
  }

  @container (min-width: 42rem) {
    .fight {
      grid-template-columns: minmax(19rem, 3fr) minmax(0, 5fr);
    }

    .order {
      order: -1;
    }

    .mapped {
      grid-template: auto 1fr / minmax(0, 5fr) minmax(20rem, 4fr);
    }

    .mapped .order {
      grid-area: 2 / 1;
    }

    .mapped > :global([aria-label='This turn']) {
      grid-area: 1 / 2 / 3;
    }
  }
</style>
