<!-- The recaps of earlier game nights, and ending this one. -->
<script lang="ts">
  import { api, ApiFailure, settle } from '$lib/api/client';
  import type { JournalView } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import CommandDialog from '$lib/sheet/CommandDialog.svelte';
  import { Empty, Field, toasts } from '$lib/ui';
  import Moon from '@lucide/svelte/icons/moon';

  let { nights }: { nights: JournalView['nights'] } = $props();

  const room = useRoom();
  let recap = $state<string>();

  async function draft() {
    const answer = await settle(api.GET('/api/campaigns/{campaign}/recap', { params: room.params }));
    if (answer instanceof ApiFailure) toasts.error(answer.message);
    else recap = answer.text;
  }
</script>

{#snippet end()}
  {#if room.isGm}<button onclick={draft}><Moon /> End the game night</button>{/if}
{/snippet}

<div class="stack">
  {#if room.isGm && nights.length > 0}<div class="row">{@render end()}</div>{/if}
  {#each nights as { title, recap } (title)}
    <article class="card stack tight">
      <h2>{title}</h2>
      <p class="prose lines">{recap}</p>
    </article>
  {:else}
    <Empty icon={Moon} title="No recaps yet" text="Each game night ends with one, drafted from what the players saw.">
      {@render end()}
    </Empty>
  {/each}
</div>

{#if recap !== undefined}
  <CommandDialog
    title="End the game night"
    description="The draft has only what the players saw. They will read what you save."
    wide
    verb="Save the recap"
    command={{ do: 'end_night', recap }}
    onclose={() => (recap = undefined)}
  >
    <Field label="Recap"><textarea rows="14" bind:value={recap}></textarea></Field>
  </CommandDialog>
{/if}
