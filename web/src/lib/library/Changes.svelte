<!-- Every change to the packs that is in force, the newest first. -->
<script lang="ts">
  import { api, unwrap } from '$lib/api/client';
  import type { LogEntry } from '$lib/api/types';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { follow } from '$lib/sheet/follow.svelte';
  import { Empty } from '$lib/ui';
  import ChangeDialog, { type Proposal } from './ChangeDialog.svelte';

  const room = useRoom();
  let pages = 1;
  let proposal = $state.raw<Proposal>();

  const changes = follow(room, async () => {
    const entries: LogEntry[] = [];
    let more = true;
    for (let count = 0; more && count < pages; count++) {
      const params = { ...room.params, query: { before: entries.at(-1)?.id } };
      const page = await unwrap(api.GET('/api/campaigns/{campaign}/library/changes', { params }));
      entries.push(...page.entries.toReversed());
      more = page.more;
    }
    return { entries, more };
  });

  function showMore() {
    pages++;
    void changes.refresh();
  }

  function rollBack(step: string) {
    proposal = { title: 'Roll back a change', action: 'Roll it back', change: { do: 'roll_back', step } };
  }
</script>

<Refusal failure={changes.failure} />
{#if changes.value?.entries.length === 0}
  <Empty
    title="No changes yet"
    text="Each house rule, entry and pack that you change is listed here, to be rolled back."
  >
    <a class="button primary" href="/c/{room.id}/library/house-rules">Look at the house rules</a>
  </Empty>
{:else if changes.value}
  <p class="muted prose">Rolling one back leaves all that came after it, in the Library and in play.</p>
  <ol class="list" aria-label="Changes">
    {#each changes.value.entries as { id, clock, lines } (id)}
      <li class="row nowrap">
        <div class="grow">
          <p class="label">{clock}</p>
          {#each lines as { text }, index (index)}<p>{text}</p>{/each}
        </div>
        <button onclick={() => rollBack(id)}>Roll back</button>
      </li>
    {/each}
  </ol>
  {#if changes.value.more}<button onclick={showMore}>Show earlier changes</button>{/if}
{/if}

{#if proposal}<ChangeDialog {proposal} onclose={() => (proposal = undefined)} />{/if}
