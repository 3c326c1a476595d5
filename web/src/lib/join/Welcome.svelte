<script lang="ts">
  import { goto } from '$app/navigation';
  import { api, ApiFailure, unwrap } from '$lib/api/client';
  import Field from '$lib/ui/Field.svelte';
  import Portrait from '$lib/ui/Portrait.svelte';
  import { toasts } from '$lib/ui/toasts.svelte';
  import AwaitApproval from './AwaitApproval.svelte';

  interface Player {
    id: string;
    name: string;
  }

  interface Props {
    secret: string;
    /** Those who already have a seat. */
    players: Player[];
  }

  let { secret, players }: Props = $props();

  let name = $state('');
  let error = $state<string>();
  let waiting = $state<{ campaign: string; code: string; name: string }>();
  let busy = false;

  async function once(request: () => Promise<void>, refused: (message: string) => void) {
    if (busy) return;
    busy = true;
    try {
      await request();
    } catch (failure) {
      if (!(failure instanceof ApiFailure)) throw failure;
      refused(failure.message);
    } finally {
      busy = false;
    }
  }

  function join(event: Event) {
    event.preventDefault();
    void once(
      async () => {
        const { campaign } = await unwrap(api.POST('/api/invitations/join', { body: { secret, name } }));
        await goto(`/c/${campaign}/pick`, { replaceState: true });
      },
      (message) => (error = message),
    );
  }

  function reclaim(player: Player) {
    void once(async () => {
      const asked = await unwrap(api.POST('/api/invitations/reclaim', { body: { secret, seat: player.id } }));
      waiting = { ...asked, name: player.name };
    }, toasts.error);
  }
</script>

{#if waiting}
  <AwaitApproval {...waiting} onback={() => (waiting = undefined)} />
{:else}
  <form class="card featured stack" onsubmit={join}>
    <Field label="Your name" hint="What the table calls you. Your hero comes next." {error}>
      <input bind:value={name} oninput={() => (error = undefined)} autocomplete="given-name" enterkeyhint="go" />
    </Field>
    <button class="primary">Join the table</button>
  </form>

  {#if players.length > 0}
    <section class="stack tight">
      <h2 class="ruled">Played here before?</h2>
      <p class="muted small">On a new phone, tap your name and the GM lets you back in.</p>
      <ul class="stack tight">
        {#each players as player (player.id)}
          <li>
            <div class="button wide">
              <Portrait name={player.name} size={36} />
              <span class="grow">{player.name}</span>
              <span class="muted small">That's me</span>
              <button class="cover" aria-label="That's me: {player.name}" onclick={() => reclaim(player)}></button>
            </div>
          </li>
        {/each}
      </ul>
    </section>
  {/if}
{/if}

<style>
  h2 {
    font-size: var(--text-l);
  }

  li button {
    gap: var(--space-3);
    padding: var(--space-2) var(--space-3);
    text-align: left;
  }
</style>
