<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import LogLines from '$lib/room/LogLines.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Dices from '@lucide/svelte/icons/dices';
  import Slips from './Slips.svelte';
  import type { Fields, Tryout } from './types';

  let { section, entry }: { section: string; entry: Fields } = $props();

  const room = useRoom();
  let tried = $state.raw<{ entry: Fields; answer: Tryout | ApiFailure }>();
  let busy = $state(false);
  const answer = $derived(tried?.entry === entry ? tried.answer : undefined);

  const reveal = (log: HTMLElement) => log.scrollIntoView({ block: 'nearest' });

  async function tryIt() {
    if (busy) return;
    busy = true;
    const body = { section, entry };
    const request = api.POST('/api/campaigns/{campaign}/library/tryouts', { params: room.params, body });
    tried = { entry: body.entry, answer: await settle(request) };
    busy = false;
  }
</script>

<div class="stack tight">
  <button aria-busy={busy} onclick={tryIt}><Dices /> Try it against a dummy</button>
  {#if answer instanceof ApiFailure}
    <Refusal failure={answer} />
  {:else if answer}
    <Slips slips={answer.slips} />
    <section class="stack tight small" aria-label="The tryout" {@attach reveal}>
      {#each answer.odds as odds, index (index)}<p><b>{odds}</b></p>{/each}
      <div><LogLines lines={answer.log} /></div>
    </section>
  {/if}
</div>
