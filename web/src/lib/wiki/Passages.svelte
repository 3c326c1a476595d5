<!-- A page's secret passages, each with the button that reveals it. -->
<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import { useRoom } from '$lib/room/room.svelte';
  import { toasts } from '$lib/ui';
  import Eye from '@lucide/svelte/icons/eye';
  import { WIKI } from './requests';

  let { title, passages }: { title: string; passages: string[] } = $props();

  const room = useRoom();
  const id = $props.id();

  async function reveal(passage: string) {
    const answer = await settle(api.POST(`${WIKI}/reveal`, { params: room.params, body: { title, passage } }));
    if (answer instanceof ApiFailure) toasts.error(answer.message);
  }
</script>

<section class="callout warn no-print" aria-label="Secret passages">
  <h2 class="label">Secret passages</h2>
  <ul class="list">
    {#each passages as passage, index (`${index} ${passage}`)}
      <li class="stack tight">
        <p id="{id}-{index}" class="small passage">{passage}</p>
        <p><button aria-describedby="{id}-{index}" onclick={() => reveal(passage)}><Eye /> Reveal</button></p>
      </li>
    {/each}
  </ul>
</section>

<style>
  .passage {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 3;
    line-clamp: 3;
  }
</style>
