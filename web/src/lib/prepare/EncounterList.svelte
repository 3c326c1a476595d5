<script lang="ts">
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { Empty } from '$lib/ui';
  import Map from '@lucide/svelte/icons/map';
  import Plus from '@lucide/svelte/icons/plus';
  import Route from '@lucide/svelte/icons/route';
  import Scale from '@lucide/svelte/icons/scale';
  import { useBook } from './book.svelte';
  import Difficulty from './Difficulty.svelte';
  import EncounterMenu from './EncounterMenu.svelte';
  import { matchupOf } from './simulator.svelte';
  import StartButton from './StartButton.svelte';

  const book = useBook();
</script>

<PageTitle title="Prepare" />

{#snippet add()}<button class="primary" onclick={() => book.add()}><Plus /> New encounter</button>{/snippet}

<div class="page stack">
  <div class="row spread">
    <div>
      <h1>Prepare</h1>
      <p class="flavour">Fights to come, for your eyes only.</p>
    </div>
    <div class="row">
      <a class="button" href="{book.href}/places"><Map /> Places and roads</a>
      {#if book.encounters.length > 0}
        <a class="button" href="{book.href}/row"><Route /> A row of fights</a>
        {@render add()}
      {/if}
    </div>
  </div>

  {#if book.encounters.length === 0}
    <div class="card featured">
      <Empty
        icon={Scale}
        title="No encounters yet"
        text="Pick some foes, and your own party fights them thousands of times by the table’s rules. You see how it is likely to go, and can tune it before anyone sits down."
      >
        {@render add()}
      </Empty>
    </div>
  {:else}
    <ul class="grid" aria-label="Encounters">
      {#each book.encounters as { id, plan } (id)}
        <li class="card stack tight">
          <h2><a href="{book.href}/{id}">{book.titleOf(plan)}</a></h2>
          {#if plan.encounter.foes.length === 0}
            <p class="muted">No foes yet.</p>
          {:else}
            {#if plan.name.trim()}<p class="muted">{book.foesOf(plan)}</p>{/if}
            <Difficulty matchup={matchupOf(plan)} />
          {/if}
          <div class="row spread actions"><StartButton {id} {plan} /><EncounterMenu {id} {plan} /></div>
        </li>
      {/each}
    </ul>
  {/if}
</div>

<style>
  ul {
    --column: 20rem;
  }

  li {
    position: relative;
  }

  li:hover {
    border-color: var(--accent);
  }

  h2 a {
    color: inherit;
    text-decoration: none;
  }

  /* The whole card is the link. */
  h2 a::after {
    content: '';
    position: absolute;
    inset: 0;
  }

  .actions {
    margin-top: auto;
    padding-top: var(--space-2);
  }

  .actions :global(button) {
    position: relative;
  }
</style>
