<!-- The talk under way, if there is one. -->
<script lang="ts">
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Button } from '$lib/ui';

  const room = useRoom();
  const { talk, cards } = $derived(room.table);
  const heroes = $derived(cards.filter((it) => it.yours && it.role === 'hero' && it.presence === 'present'));
  let chosen = $state<string | null>();
  const who = $derived((heroes.find(({ id }) => id === chosen) ?? heroes[0])?.id);
</script>

{#if talk}
  <section class="card featured stack tight" aria-label="The talk" data-turn>
    <h2>A talk with {talk.with}</h2>
    <p>{talk.aim}</p>
    <p class="small muted">{talk.facts.join(' · ')}</p>
    {#if heroes.length > 1}<NamedField
        label="Who speaks"
        options={heroes}
        bind:value={() => who, (id) => (chosen = id)}
      />{/if}
    <div class="row tight ways">
      {#each talk.approaches as { approach, name, tried } (approach)}
        <Button
          why={tried ?? (who ? null : 'You have no hero here')}
          onclick={() => who && room.send({ do: 'talk', who, approach })}
        >
          {name}
        </Button>
      {/each}
    </div>
    {#if room.isGm}<div><button onclick={() => room.send({ do: 'end_talk' })}>End the talk</button></div>{/if}
  </section>
{/if}

<style>
  .ways {
    align-items: start;
  }
</style>
