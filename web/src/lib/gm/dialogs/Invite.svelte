<script lang="ts">
  import { api, ApiFailure, settle, type Answer } from '$lib/api/client';
  import { useRoom } from '$lib/room/room.svelte';
  import { listed } from '$lib/room/words';
  import { Dialog, Field, Menu, toasts } from '$lib/ui';
  import Invitation from '../Invitation.svelte';
  import LinkCode from '../LinkCode.svelte';
  import Reclaims from '../Reclaims.svelte';
  import { tools } from '../tools.svelte';

  const room = useRoom();
  let link = $state.raw<{ name: string; url: string; qr_svg: string }>();
  let closing = $state<string>();
  let coGm = $state('');

  const seatParams = (seat: string) => ({ path: { campaign: room.id, seat } });
  const heroesOf = (seat: string) => listed(room.table.cards.filter((it) => it.player === seat).map((it) => it.name));

  async function showLink(name: string, request: Answer<{ url: string; qr_svg: string }>) {
    const answer = await settle(request);
    if (answer instanceof ApiFailure) toasts.error(answer.message);
    else [link, coGm] = [{ ...answer, name }, ''];
  }

  const reissue = (seat: string, name: string) =>
    showLink(name, api.POST('/api/campaigns/{campaign}/seats/{seat}/reissue', { params: seatParams(seat) }));

  function addCoGm(event: Event) {
    event.preventDefault();
    const body = { name: coGm, role: 'gm' } as const;
    void showLink(coGm, api.POST('/api/campaigns/{campaign}/seats', { params: room.params, body }));
  }

  async function revoke(seat: string) {
    const answer = await settle(api.DELETE('/api/campaigns/{campaign}/seats/{seat}', { params: seatParams(seat) }));
    if (answer instanceof ApiFailure) toasts.error(answer.message);
    closing = undefined;
  }
</script>

<Dialog open wide title="Invite players" description="They scan the code with a phone’s camera." onclose={tools.close}>
  {#if room.room.reclaims.length > 0}<div class="card featured"><Reclaims /></div>{/if}
  <div class="halves">
    {#if link}
      <section class="stack tight" {@attach (section) => section.scrollIntoView({ block: 'nearest' })}>
        <p class="callout warn">This link is {link.name}’s seat. Give it to nobody else. It is shown only now.</p>
        <LinkCode label="{link.name}’s link" url={link.url} svg={link.qr_svg} />
        <button onclick={() => (link = undefined)}>Back to the invitation</button>
      </section>
    {:else}
      <Invitation campaign={room.id} />
    {/if}

    <section class="stack tight">
      <h3 class="ruled">At the table</h3>
      <ul class="list" aria-label="Seats">
        {#each room.room.seats as { id, name, role, online } (id)}
          <li class="row tight">
            <span class="grow">
              <b>{name}</b>
              <small class="muted">{role === 'gm' ? 'GM' : heroesOf(id) || 'Choosing a hero'}</small>
            </span>
            <span class={['badge', online ? 'good' : 'warn']}>{online ? 'Online' : 'Offline'}</span>
            <Menu
              label="{name}’s seat"
              items={[
                { label: 'Make a new link, and end the old one', onselect: () => reissue(id, name) },
                { label: 'Close this seat…', danger: true, onselect: () => (closing = id) },
              ]}
            />
            {#if closing === id}
              <div class="callout danger row tight confirm" role="alert">
                <p>{name} will be signed out. Their heroes stay at the table.</p>
                <button onclick={() => (closing = undefined)}>Keep it</button>
                <button class="primary danger" onclick={() => revoke(id)}>Close the seat</button>
              </div>
            {/if}
          </li>
        {:else}
          <li class="muted">Nobody yet. Players appear here as they join.</li>
        {/each}
      </ul>
      <details>
        <summary>Add a second GM</summary>
        <form class="stack tight" onsubmit={addCoGm}>
          <Field label="Their name" hint="They see every secret, and can do all that you can at this table.">
            <input required autocomplete="off" bind:value={coGm} />
          </Field>
          <button>Make their link</button>
        </form>
      </details>
    </section>
  </div>
</Dialog>

<style>
  .halves {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr));
    align-items: start;
    gap: var(--space-5) var(--space-6);
  }

  small {
    display: block;
  }

  .confirm {
    width: 100%;
  }
</style>
