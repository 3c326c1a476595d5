<script lang="ts">
  import { afterNavigate, goto } from '$app/navigation';
  import { api, ApiFailure, settle } from '$lib/api/client';
  import Frontispiece from '$lib/home/Frontispiece.svelte';
  import { Empty } from '$lib/ui';
  import KeyRound from '@lucide/svelte/icons/key-round';

  let failure = $state.raw<ApiFailure>();

  /** Replacing this entry of the history takes the secret out of the address. */
  async function signIn() {
    const secret = location.hash.slice(1);
    const answer = secret ? await settle(api.POST('/api/session', { body: { secret } })) : undefined;
    if (answer instanceof ApiFailure) failure = answer;
    else await goto('/', { replaceState: true });
  }

  afterNavigate(signIn);
</script>

<svelte:window onhashchange={signIn} />

<Frontispiece>
  {#if failure}
    <Empty icon={KeyRound} title="That link did not work" text={failure.message}>
      <button onclick={signIn}>Try again</button>
      <a class="button" href="/">Home</a>
    </Empty>
  {/if}
</Frontispiece>
