<!-- What an offer needs before it is sent: one of its variants, and its targets or its square. -->
<script lang="ts">
  import type { Command, Offer, Square, Variant } from '$lib/api/types';
  import AreaPicker from '$lib/grid/AreaPicker.svelte';
  import { Dialog } from '$lib/ui';
  import { useRoom } from './room.svelte';
  import TargetPicker from './TargetPicker.svelte';
  import Variants from './Variants.svelte';

  interface Props {
    offer: Offer;
    /** `barred` says that the GM picked a variant that the rules bar. */
    onsend: (command: Command, barred: boolean) => void;
    onclose: () => void;
  }

  let { offer, onsend, onclose }: Props = $props();

  const room = useRoom();
  const { grid } = $derived(room.table);
  const { variants, targeting, aiming } = $derived(offer);

  // The plainest way is chosen to begin with, so that an attack takes no extra tap.
  let label = $state<string>();
  const variant = $derived(variants.find((it) => it.label === label) ?? variants.find((it) => !it.barred));

  function send(way: Variant | undefined, { targets, at }: { targets?: string[]; at?: Square } = {}) {
    let command = way?.command ?? offer.command;
    if (targets && (command.do === 'act' || command.do === 'provoke')) command = { ...command, targets };
    if (at && command.do === 'act') command = { ...command, how: { ...command.how, at } };
    onsend(command, !!way?.barred);
  }
</script>

{#snippet ways()}
  {#if variants.length > 1}<Variants {variants} chosen={variant} onpick={(it) => (label = it.label)} />{/if}
{/snippet}

{#if targeting}
  {const most = $derived(variant?.most_targets ?? targeting.most)}
  <TargetPicker {offer} targeting={{ ...targeting, most }} onpick={(targets) => send(variant, { targets })} {onclose}>
    {@render ways()}
  </TargetPicker>
{:else if aiming && grid}
  <AreaPicker {grid} {offer} {aiming} onpick={(at) => send(variant, { at })} {onclose}>{@render ways()}</AreaPicker>
{:else}
  <Dialog open title={offer.label} description={offer.text} {onclose}>
    <Variants {variants} onpick={(it) => send(it)} />
  </Dialog>
{/if}
