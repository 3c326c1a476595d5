<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';
  import { Die, Switch } from '$lib/ui';
  import RealDiceSwitch from './RealDiceSwitch.svelte';
  import Refusal from './Refusal.svelte';
  import { useRoom } from './room.svelte';

  const SIDES = [4, 6, 8, 10, 12, 20];

  const room = useRoom();
  let notation = $state('');
  let secret = $state(false);
  let failure = $state.raw<ApiFailure | null>(null);

  async function roll(dice: string) {
    failure = await room.attempt({ do: 'roll', dice, secret });
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    void roll(notation);
  }
</script>

<form class="roller" aria-label="Roll dice" {onsubmit}>
  <div class="tray">
    {#each SIDES as sides (sides)}
      <button type="button" class="quiet icon" aria-label="Roll a d{sides}" onclick={() => roll(`d${sides}`)}>
        <Die {sides} size={40} />
      </button>
    {/each}
  </div>
  <div class="row tight nowrap">
    <input
      class="grow"
      aria-label="Dice to roll"
      placeholder="2d6 + 3"
      autocapitalize="off"
      autocomplete="off"
      spellcheck="false"
      required
      bind:value={notation}
    />
    <button>Roll</button>
  </div>
  <Refusal {failure} />
  <div class="row spread small">
    <RealDiceSwitch />
    {#if room.isGm}<Switch label="In secret" bind:checked={secret} />{/if}
  </div>
</form>

<style>
  .roller {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: var(--space-1);
  }

  .tray {
    display: flex;
    justify-content: space-between;
    max-width: 24rem;
  }
</style>
