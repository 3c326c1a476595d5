<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import type { Home } from '$lib/api/types';
  import Frontispiece from '$lib/home/Frontispiece.svelte';
  import HomePage from '$lib/home/HomePage.svelte';
  import { Empty } from '$lib/ui';
  import WifiOff from '@lucide/svelte/icons/wifi-off';
  import { onMount } from 'svelte';

  let home = $state.raw<Home | ApiFailure>();

  async function reload() {
    home = await settle(api.GET('/api/home'));
  }

  onMount(reload);
</script>

<Frontispiece>
  {#if home instanceof ApiFailure}
    <Empty icon={WifiOff} title="No answer" text={home.message}><button onclick={reload}>Try again</button></Empty>
  {:else if home && (home.host || home.campaigns.length > 0)}
    <HomePage {home} {reload} />
  {:else if home}
    <div class="grid">
      <section class="card featured stack tight">
        <h2>Here to play?</h2>
        <p>Ask your GM to show the invitation, and scan it with your phone’s camera. You need no account.</p>
        <p class="muted">Played here on another phone? Scan it all the same, and tap your name.</p>
      </section>
      <section class="card stack tight">
        <h2>Here to run the game?</h2>
        <p>Open the host’s link that fablehowl printed when it started.</p>
      </section>
    </div>
  {/if}
</Frontispiece>

<style>
  .grid {
    --column: 20rem;
  }
</style>
