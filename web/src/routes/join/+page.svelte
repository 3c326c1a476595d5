<script lang="ts">
  import { goto } from '$app/navigation';
  import { page } from '$app/state';
  import { api, unwrap } from '$lib/api/client';
  import DeadLink from '$lib/join/DeadLink.svelte';
  import Doorway from '$lib/join/Doorway.svelte';
  import Welcome from '$lib/join/Welcome.svelte';

  const ADVICE = 'Ask the GM to show the invitation, and scan it again.';

  const secret = $derived(page.url.hash.slice(1));

  async function open(secret: string) {
    const invitation = await unwrap(api.POST('/api/invitations/open', { body: { secret } }));
    if (invitation.seated) await goto(`/c/${invitation.campaign}`, { replaceState: true });
    return invitation;
  }
</script>

{#if secret}
  {#await open(secret)}
    <Doorway title="Opening the invitation…" />
  {:then invitation}
    <Doorway title={invitation.name} kicker={invitation.game_name} game={invitation.game}>
      <Welcome {secret} players={invitation.players} />
    </Doorway>
  {:catch failure}
    <DeadLink {failure} advice={ADVICE} />
  {/await}
{:else}
  <DeadLink advice={ADVICE} />
{/if}
