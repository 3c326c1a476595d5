<script lang="ts">
  import { goto } from '$app/navigation';
  import { page } from '$app/state';
  import { api, unwrap } from '$lib/api/client';
  import DeadLink from '$lib/join/DeadLink.svelte';
  import Doorway from '$lib/join/Doorway.svelte';

  const ADVICE = 'Ask the GM for a new link to your seat.';

  const secret = $derived(page.url.hash.slice(1));

  // Replacing the address keeps the secret out of the back button's reach.
  async function sitDown(secret: string) {
    const { campaign } = await unwrap(api.POST('/api/session', { body: { secret } }));
    await goto(campaign ? `/c/${campaign}` : '/', { replaceState: true });
  }
</script>

{#if secret}
  {#await sitDown(secret)}
    <Doorway title="Finding your seat…" />
  {:catch failure}
    <DeadLink {failure} advice={ADVICE} />
  {/await}
{:else}
  <DeadLink advice={ADVICE} />
{/if}
