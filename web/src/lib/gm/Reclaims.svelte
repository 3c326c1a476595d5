<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import { useRoom } from '$lib/room/room.svelte';
  import { toasts } from '$lib/ui';

  const room = useRoom();

  async function decide(reclaim: string, approve: boolean) {
    const params = { path: { campaign: room.id, reclaim } };
    const answer = await settle(
      api.POST('/api/campaigns/{campaign}/reclaims/{reclaim}', { params, body: { approve } }),
    );
    if (answer instanceof ApiFailure) toasts.error(answer.message);
  }
</script>

<div class="stack">
  {#each room.room.reclaims as { id, name, code } (id)}
    <div class="stack tight">
      <p role="status"><b>{name} is back on another phone.</b> Let them in if it shows this code.</p>
      <div class="row">
        <span class="figure grow">{code}</span>
        <button onclick={() => decide(id, false)}>Turn away</button>
        <button class="primary" onclick={() => decide(id, true)}>Let {name} in</button>
      </div>
    </div>
  {/each}
</div>

<style>
  .figure {
    letter-spacing: 0.15em;
    min-width: fit-content;
  }
</style>
