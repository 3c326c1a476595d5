<script lang="ts">
  import Roster from '$lib/party/Roster.svelte';
  import BesideTheLog from '$lib/room/BesideTheLog.svelte';
  import ClockAndPurse from '$lib/room/ClockAndPurse.svelte';
  import Latest from '$lib/room/Latest.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import UndoButtons from '$lib/room/UndoButtons.svelte';
  import FightOrder from '$lib/turn/FightOrder.svelte';
  import TurnPanel from '$lib/turn/TurnPanel.svelte';
  import Flag from '@lucide/svelte/icons/flag';
  import NextSteps from './NextSteps.svelte';
  import Toolbar from './Toolbar.svelte';
  import { tools } from './tools.svelte';

  const room = useRoom();
  const { fight, turn } = $derived(room.table);
  const acting = $derived(room.card(turn?.who));
</script>

<PageTitle title={fight ? 'Fight' : 'Table'} />

<BesideTheLog>
  {#snippet children(logBeside)}
    {#if fight}
      <div class="row">
        <h1>Round {fight.round}</h1>
        {#if fight.practice}<span class="badge">Practice</span>{/if}
        <span class="end">
          {#if logBeside}
            <button class="quiet" onclick={() => tools.open('end-fight')}><Flag /> End the fight</button>
          {:else}
            <UndoButtons />
          {/if}
        </span>
      </div>
      {#if logBeside}<Toolbar />{:else}<Latest size="short" />{/if}
      <div class="fight">
        {#if turn && acting}<TurnPanel card={acting} offers={turn.offers} />{/if}
        <div class="order"><FightOrder {fight} /></div>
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
      {#if !logBeside}
        <Toolbar />
        <Latest size="short" />
      {/if}
      <Roster />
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
  }
</style>
