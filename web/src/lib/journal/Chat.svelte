<script lang="ts">
  import { api, ApiFailure, settle, unwrap } from '$lib/api/client';
  import { newKey, useRoom } from '$lib/room/room.svelte';
  import { follow } from '$lib/sheet/follow.svelte';
  import { toasts } from '$lib/ui';

  const PATH = '/api/campaigns/{campaign}/chat';

  const room = useRoom();
  const messages = follow(room, () => unwrap(api.GET(PATH, { params: room.params })));
  let text = $state('');
  // It changes with the text, so that sending again after a lost answer says it once.
  const key = $derived(text && newKey());

  async function say(event: SubmitEvent) {
    event.preventDefault();
    const said = text;
    const answer = await settle(api.POST(PATH, { params: room.params, body: { key, text } }));
    if (answer instanceof ApiFailure) toasts.error(answer.message);
    else if (text === said) text = '';
  }
</script>

<section class="card stack tight" aria-label="Chat">
  <!-- svelte-ignore a11y_no_noninteractive_tabindex (the keyboard has to reach it to scroll it) -->
  <div role="log" aria-label="Messages" tabindex="0">
    <div>
      {#each messages.value ?? [] as { name, text }, index (index)}
        <p class="lines"><b>{name}:</b> {text}</p>
      {:else}
        <p class="flavour">Everyone at the table reads what is said here.</p>
      {/each}
    </div>
  </div>
  {#if !room.viewAs}
    <form class="row nowrap" onsubmit={say}>
      <input class="grow" aria-label="Message" autocomplete="off" required maxlength="1000" bind:value={text} />
      <button class="primary">Send</button>
    </form>
  {/if}
</section>

<style>
  section {
    max-width: 44rem;
  }

  /* Reversed, so that it rests on its newest line. */
  [role='log'] {
    display: flex;
    flex-direction: column-reverse;
    height: min(24rem, 45svh);
    overflow-y: auto;
    overflow-wrap: anywhere;
  }
</style>
