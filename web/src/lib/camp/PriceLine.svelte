<!-- An item with its price. The name opens its rules and the rarer things to do with it. -->
<script lang="ts">
  import type { Priced } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import ExplainedNumber from '$lib/room/ExplainedNumber.svelte';
  import OfferButton from '$lib/room/OfferButton.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Popover, toasts } from '$lib/ui';

  let { line, countWord }: { line: Priced; countWord: string } = $props();

  const room = useRoom();
  const { goods, price, offers } = $derived(line);
  const [main, ...others] = $derived(offers);
  const entry = $derived(
    goods.entry ?? room.catalog.entries.find(({ kind, id }) => kind === 'item' && id === goods.item),
  );

  function deal(event: MouseEvent) {
    if (main?.barred) toasts.notice(main.barred);
    // The second half of a double click would buy another.
    else if (main && event.detail <= 1) void room.send(main.command);
  }
</script>

<div class="row nowrap">
  <div class="grow">
    <Popover title={goods.name} class="inline">
      {#snippet trigger()}<b>{goods.name}</b>{/snippet}
      {#if entry}<EntryDetails {entry} />{/if}
      {#each others as offer (offer.label)}<OfferButton {offer} compact />{/each}
    </Popover>
    <p class="small muted">{goods.count > 0 ? `${goods.count} ${countWord}` : 'Sold out'} · {entry?.caption}</p>
  </div>
  <span class="price">
    <ExplainedNumber label="Price of {goods.name}" value={price} /> <small class="muted">gold</small>
  </span>
  {#if main}
    <button aria-label="{main.label} {goods.name}" aria-disabled={!!main.barred} title={main.barred} onclick={deal}>
      {main.label}
    </button>
  {/if}
</div>

<style>
  .price {
    font-weight: 600;
    white-space: nowrap;
  }
</style>
