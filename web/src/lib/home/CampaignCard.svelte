<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import type { CampaignSummary } from '$lib/api/types';
  import Invitation from '$lib/gm/Invitation.svelte';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { listed } from '$lib/room/words';
  import { exportCampaign } from '$lib/transfer/files';
  import { Dialog, Field, Menu } from '$lib/ui';
  import QrCode from '@lucide/svelte/icons/qr-code';

  interface Props {
    campaign: CampaignSummary;
    /** Something that Home shows may have changed. */
    onchange: () => void;
    /** Only the host is given this. */
    onputaway?: () => void;
  }

  let { campaign, onchange, onputaway }: Props = $props();

  let inviting = $state(false);
  let newName = $state<string>();

  const items = $derived([
    { label: 'Rename…', onselect: () => (newName = campaign.name) },
    { label: 'Export', onselect: () => void exportCampaign(campaign.id, campaign.name) },
    ...(onputaway ? [{ label: 'Put away', onselect: onputaway }] : []),
  ]);
  const played = $derived(new Date(campaign.played_at).toLocaleDateString('en-GB', { dateStyle: 'long' }));

  async function rename() {
    const params = { path: { campaign: campaign.id } };
    const answer = await settle(api.PATCH('/api/campaigns/{campaign}', { params, body: { name: newName ?? '' } }));
    if (answer instanceof ApiFailure) return answer;
    onchange();
    return null;
  }
</script>

<article class="card stack tight" data-game={campaign.game} aria-label={campaign.name}>
  <p class="label">{campaign.game_name}</p>
  <h3>{campaign.name}</h3>
  <p>{listed(campaign.heroes) || 'No heroes yet'}</p>
  <p class="small muted">Last played {played}</p>
  <div class="row tight">
    <a class="button primary" href="/c/{campaign.id}">{campaign.role === 'gm' ? 'Open the table' : 'Take your seat'}</a>
    {#if campaign.role === 'gm'}
      <button class="quiet" onclick={() => (inviting = true)}><QrCode /> Invite</button>
      <span class="grow"></span>
      <Menu label="More for {campaign.name}" {items} />
    {/if}
  </div>

  <Dialog bind:open={inviting} title="Invite players" description="To {campaign.name}." onclose={onchange}>
    <Invitation campaign={campaign.id} />
  </Dialog>
  {#if newName !== undefined}
    <FormDialog title="Rename the campaign" action="Rename" submit={rename} onclose={() => (newName = undefined)}>
      <Field label="Name"><input required autocomplete="off" bind:value={newName} /></Field>
    </FormDialog>
  {/if}
</article>

<style>
  article {
    height: 100%;
    border-top: 3px solid var(--accent);
  }

  h3 {
    font-size: var(--text-xl);
  }

  .row {
    margin-top: auto;
    padding-top: var(--space-2);
  }
</style>
