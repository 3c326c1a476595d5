<script lang="ts">
  import { api, ApiFailure, settle, type Answer } from '$lib/api/client';
  import type { Invitation } from '$lib/api/types';
  import Refusal from '$lib/room/Refusal.svelte';
  import { Empty, toasts } from '$lib/ui';
  import Smartphone from '@lucide/svelte/icons/smartphone';
  import { onMount } from 'svelte';
  import LinkCode from './LinkCode.svelte';

  let { campaign }: { campaign: string } = $props();

  const params = $derived({ path: { campaign } });
  let invitation = $state.raw<Invitation>();
  let failure = $state.raw<ApiFailure>();
  let opened = $state(false);

  async function show(request: Answer<Invitation>) {
    const answer = await settle(request);
    if (answer instanceof ApiFailure) failure = answer;
    else [invitation, failure] = [answer, undefined];
  }

  const load = () => show(api.GET('/api/campaigns/{campaign}/invitation', { params }));

  async function openToPhones() {
    const answer = await settle(api.PUT('/api/network', { body: { open: true } }));
    if (answer instanceof ApiFailure) return (failure = answer);
    await load();
    opened = true;
  }

  async function replace() {
    await show(api.POST('/api/campaigns/{campaign}/invitation', { params }));
    if (!failure) toasts.notice('The old invitation no longer works. Those already seated stay.');
  }

  onMount(load);
</script>

<div class="stack tight">
  {#if invitation?.reachable}
    <LinkCode label="Invitation" url={invitation.url} svg={invitation.qr_svg} />
    <details class="small">
      <summary>If a phone cannot get in</summary>
      <div class="stack tight">
        <p>It has to be on the same network as this computer, and the firewall has to let fablehowl through.</p>
        {#if invitation.other_urls.length > 0}
          <p>This computer also answers at:</p>
          <ul>
            {#each invitation.other_urls as url (url)}<li><code>{url}</code></li>{/each}
          </ul>
        {/if}
      </div>
    </details>
    <button class="quiet small" onclick={replace}>Replace this invitation</button>
  {:else if invitation}
    <Empty
      icon={Smartphone}
      title="Phones cannot reach this table yet"
      text={opened
        ? 'This computer does not seem to be on a network. Join the players’ Wi-Fi, then try again.'
        : 'Only this computer can. Open it to your network, and the code to scan appears here.'}
    >
      <button class="primary" onclick={openToPhones}>Open to phones</button>
    </Empty>
  {/if}
  <Refusal {failure} />
</div>

<style>
  code {
    overflow-wrap: anywhere;
  }
</style>
