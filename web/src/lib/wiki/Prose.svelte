<!-- Rendered wikitext, with the game alive in it. -->
<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Portal } from 'bits-ui';
  import { wikiUrl } from './addresses';
  import GameLink from './GameLink.svelte';
  import './prose.css';
  import Roll from './Roll.svelte';
  import { makeSlots, type Slot } from './slots';
  import StatBlock from './StatBlock.svelte';

  /** `html` has been sanitised by the server. */
  let { html }: { html: string } = $props();

  const room = useRoom();
  // The same text again must not redraw the page under its reader.
  const steady = $derived(html);
  let slots = $state.raw<Slot[]>([]);

  function draw(box: HTMLElement) {
    box.innerHTML = steady;
    slots = makeSlots(box, wikiUrl(room, ''));
  }
</script>

<div class="wikitext" {@attach draw}></div>

{#each slots as { kind, element, target, label } (element)}
  <Portal to={element}>
    {#if kind === 'roll'}
      <Roll dice={target} />
    {:else if kind === 'link'}
      <GameLink title={target} {label} />
    {:else}
      <StatBlock title={target} />
    {/if}
  </Portal>
{/each}
