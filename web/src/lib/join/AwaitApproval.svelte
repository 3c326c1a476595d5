<!-- A phone without a seat has no socket, so it asks until the GM has answered. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import { api, ApiFailure, unwrap } from '$lib/api/client';

  interface Props {
    campaign: string;
    name: string;
    code: string;
    onback: () => void;
  }

  let { campaign, name, code, onback }: Props = $props();

  const MILLISECONDS_BETWEEN_LOOKS = 1500;

  let ended = $state<string>();
  let trouble = $state<string>();

  async function look() {
    try {
      const { state } = await unwrap(api.GET('/api/campaigns/{campaign}/reclaim', { params: { path: { campaign } } }));
      trouble = undefined;
      if (state === 'approved') await goto(`/c/${campaign}`, { replaceState: true });
      if (state === 'declined') ended = 'The GM said no. Check that you tapped your own name.';
    } catch (failure) {
      if (!(failure instanceof ApiFailure)) throw failure;
      if ([401, 404].includes(failure.status)) ended = 'This request has lapsed. Tap your name again.';
      else trouble = failure.message;
    }
  }

  $effect(() => {
    if (ended) return;
    const timer = setInterval(look, MILLISECONDS_BETWEEN_LOOKS);
    return () => clearInterval(timer);
  });
</script>

<section class="card featured stack">
  <h2>Welcome back, {name}</h2>
  {#if ended}
    <p class="callout danger" role="alert">{ended}</p>
  {:else}
    <p>Tell the GM this code. The same one shows on their screen.</p>
    <output aria-label="Your code">{code}</output>
    <p class="flavour" role="status">{trouble ?? 'Waiting for the GM to let you in…'}</p>
  {/if}
  <button class={ended ? 'primary' : 'quiet'} onclick={onback}>Go back</button>
</section>

<style>
  section {
    text-align: center;
  }

  output {
    padding: var(--space-3) 0 var(--space-3) 0.25em;
    border-radius: var(--radius);
    background: var(--accent-wash);
    color: var(--accent);
    font-size: 2.75rem;
    font-weight: 650;
    letter-spacing: 0.25em;
  }
</style>
