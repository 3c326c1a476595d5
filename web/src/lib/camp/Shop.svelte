<script lang="ts">
  import type { EntryCard, ShopView } from '$lib/api/types';
  import EntryFinder from '$lib/gm/fields/EntryFinder.svelte';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import OneOf from '$lib/gm/fields/OneOf.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { Menu, Switch } from '$lib/ui';
  import PriceLine from './PriceLine.svelte';

  let { shop }: { shop: ShopView } = $props();

  const room = useRoom();
  let side = $state<'wares' | 'bids' | undefined>('wares');
  let stocking = $state(false);
  let entry = $state.raw<EntryCard>();
  let count = $state<number | null>(1);
  let daily = $state(true);

  const chores = [
    { label: 'Change the stock…', onselect: () => (stocking = true) },
    { label: 'Close the shop', danger: true, onselect: () => void room.send({ do: 'close_shop', shop: shop.id }) },
  ];
</script>

<section class="card stack tight" aria-label={shop.name}>
  <div class="row nowrap">
    <h2 class="grow">{shop.name}</h2>
    {#if room.isGm}<Menu label="Actions for {shop.name}" items={chores} />{/if}
  </div>
  {#if shop.text}<p class="flavour">{shop.text}</p>{/if}
  {#if typeof shop.watch === 'number'}<p class="small muted">Stealing here has a difficulty of {shop.watch}.</p>{/if}
  <OneOf
    label="Show"
    options={[
      ['wares', 'For sale'],
      ['bids', 'What it would buy'],
    ]}
    bind:value={side}
  />
  <ul class="list">
    {#each shop[side ?? 'wares'] as line (line.goods.item)}
      <li><PriceLine {line} countWord={side === 'bids' ? 'carried' : 'left'} /></li>
    {:else}
      <li class="muted">{side === 'bids' ? 'Nothing in the pack interests it.' : 'The shelves are bare.'}</li>
    {/each}
  </ul>
</section>

{#if stocking}
  <CommandDialog
    title="Stock {shop.name}"
    verb={entry ? `Stock ${entry.name}` : 'Stock it'}
    why={entry ? null : 'Choose an item'}
    command={{ do: 'stock_shop', shop: shop.id, item: entry?.id ?? '', count: count ?? 0, daily }}
    onclose={() => (stocking = false)}
  >
    <EntryFinder label="Item" kind="item" chosen={entry?.id} onpick={(picked) => (entry = picked)} />
    <NumberField label="How many" hint="0 takes it off the shelves." required bind:value={count} />
    <Switch label="As many again each morning" bind:checked={daily} />
  </CommandDialog>
{/if}
