<script lang="ts">
  import Difficulty from '$lib/prepare/Difficulty.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { listed } from '$lib/room/words';
  import Gift from '@lucide/svelte/icons/gift';
  import QrCode from '@lucide/svelte/icons/qr-code';
  import Skull from '@lucide/svelte/icons/skull';
  import Swords from '@lucide/svelte/icons/swords';
  import { tools } from './tools.svelte';

  const MOST_NAMED = 4;

  const room = useRoom();
  const { spoils, cards } = $derived(room.table);
  const present = $derived(cards.filter((card) => card.presence === 'present'));
  const fallen = $derived(present.filter((card) => card.life === 'fallen'));
  const foes = $derived(present.filter((card) => card.side === 'foes' && card.life === 'standing'));
  const hasParty = $derived(present.some((card) => card.side === 'party' && card.life === 'standing'));
  const hasPlayers = $derived(room.room.seats.some((seat) => seat.role === 'player'));

  const foeNames = $derived.by(() => {
    const names = foes.map((foe) => foe.name);
    const rest = names.length - MOST_NAMED + 1;
    return listed(names.length > MOST_NAMED ? [...names.slice(0, MOST_NAMED - 1), `${rest} more`] : names);
  });

  const reward = $derived.by(() => {
    if (!spoils) return '';
    const items = spoils.items.map(({ item, count = 1 }) => {
      const name = spoils.item_names.find(({ id }) => id === item)?.name;
      return count > 1 ? `${name} × ${count}` : name;
    });
    const parts = [spoils.experience && `${spoils.experience} experience`, spoils.gold && `${spoils.gold} gold`];
    return listed([...parts, ...items].filter((part) => typeof part === 'string'));
  });

  function giveReward() {
    if (!spoils) return;
    const { experience, gold, items } = spoils;
    void room.send({ do: 'award', experience, gold, items, spoils: true });
  }
</script>

{#each fallen as { id: who, name } (who)}
  <div class="callout danger row">
    <p class="grow fate"><b>{name} lies fallen.</b> Unless something revives them now, they die.</p>
    <button onclick={() => tools.open('revive', who)}>Revive…</button>
    <button class="danger" onclick={() => room.send({ do: 'confirm_death', who })}>Confirm the death</button>
  </div>
{/each}

<div class="steps">
  {#if !hasPlayers}
    <section class={['card stack tight', { featured: !spoils }]}>
      <h2>Invite your players</h2>
      <p class="muted">They scan a code with their phones and pick a hero. You can also run every hero from here.</p>
      <div class="row">
        <button class={{ primary: !spoils }} onclick={() => tools.open('invite')}>
          <QrCode /> Show the invitation
        </button>
      </div>
    </section>
  {/if}

  {#if spoils}
    <section class="card featured stack tight">
      <h2>The spoils</h2>
      <p>{reward}, shared among the heroes present.</p>
      <div class="row">
        <button class="primary" onclick={giveReward}><Gift /> Give the reward</button>
        <button onclick={() => tools.open('spoils')}>Change it…</button>
      </div>
    </section>
  {:else if hasParty && foes.length > 0}
    <section class="card featured stack tight">
      <h2>A fight is waiting</h2>
      <p class="muted">The party faces {foeNames}.</p>
      <Difficulty />
      <div class="row">
        <button class="primary" onclick={() => room.send({ do: 'start_fight' })}><Swords /> Start the fight</button>
        <button aria-keyshortcuts="F" onclick={() => tools.open('start-fight')}>
          {room.catalog.uses_opener ? 'Surprise, order, practice…' : 'Who fights, practice…'}
        </button>
      </div>
    </section>
  {:else if hasParty && room.table.prompts.length === 0}
    <section class="card stack tight">
      <h2>The next fight</h2>
      <p class="muted">Add foes when you want one. You can keep them hidden until it begins.</p>
      <div class="row">
        <button onclick={() => tools.open('creatures')}><Skull /> Add foes</button><a
          class="button quiet"
          href="/c/{room.id}/prepare"
        >
          Prepare an encounter
        </a>
      </div>
    </section>
  {/if}
</div>

<style>
  .steps {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr));
    gap: var(--space-3);
  }

  .steps:not(:has(*)) {
    display: none;
  }

  section .row {
    margin-top: auto;
    padding-top: var(--space-1);
  }

  .fate {
    flex-basis: 16rem;
  }
</style>
