<!-- The party's purse and goods, and handing things over. -->
<script lang="ts">
  import type { Goods, Shopper } from '$lib/api/types';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';

  let { goods, shopper }: { goods: Goods[]; shopper?: Shopper | null } = $props();

  const room = useRoom();
  const others = $derived(
    room.table.cards.filter((it) => it.id !== shopper?.who && it.side !== 'foes' && it.presence === 'present'),
  );
  /** What is on its way, and from whom. Without `goods`, it is gold. */
  let passing = $state<{ from: 'party' | 'shopper'; goods?: Goods }>();
  let amount = $state<number | null>(null);
  let to = $state<string | null>();

  function begin(from: 'party' | 'shopper', goods?: Goods) {
    passing = { from, goods };
    amount = goods ? 1 : null;
  }
</script>

{#snippet holdings(title: string, from: 'party' | 'shopper', gold: number, list: Goods[], verb: string)}
  <section class="card stack tight" aria-label={title}>
    <h2>{title}</h2>
    <ul class="list">
      {#each [undefined, ...list] as goods (goods?.item)}
        <li class="row nowrap">
          <span class="grow">
            {goods ? `${goods.name}${goods.count > 1 ? ` × ${goods.count}` : ''}` : `${gold} gold`}
          </span>
          {#if shopper && (goods || gold > 0)}
            <button aria-label="{verb} {goods?.name ?? 'gold'}" onclick={() => begin(from, goods)}>{verb}</button>
          {/if}
        </li>
      {/each}
    </ul>
  </section>
{/snippet}

<div class="grid both">
  {@render holdings('The party’s', 'party', room.table.purse, goods, 'Take')}
  {#if shopper}
    {@render holdings(`${room.card(shopper.who)?.name}’s`, 'shopper', shopper.gold, shopper.carried, 'Give')}
  {/if}
</div>

{#if passing && shopper}
  {const { from, goods } = $derived(passing)}
  {const what = $derived(goods ? { items: { item: goods.item, count: amount ?? 0 } } : { gold: amount ?? 0 })}
  {const verb = $derived(from === 'party' ? 'Take' : 'Give')}
  <CommandDialog
    title="{verb} {goods?.name ?? 'gold'}"
    {verb}
    command={from === 'party'
      ? { do: 'take', who: shopper.who, ...what }
      : { do: 'hand_over', who: shopper.who, to, ...what }}
    onclose={() => (passing = undefined)}
  >
    <NumberField label={goods ? 'How many' : 'How much'} min={1} required bind:value={amount} />
    {#if from === 'shopper'}<NamedField label="To" options={others} none="The party" bind:value={to} />{/if}
  </CommandDialog>
{/if}

<style>
  .both {
    --column: 20rem;
    align-items: start;
  }
</style>
