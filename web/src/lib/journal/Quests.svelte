<script lang="ts">
  import type { JournalView, QuestView } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Empty } from '$lib/ui';
  import Plus from '@lucide/svelte/icons/plus';
  import Scroll from '@lucide/svelte/icons/scroll';
  import QuestCard from './QuestCard.svelte';
  import QuestForm from './QuestForm.svelte';

  let { view }: { view: JournalView } = $props();

  const room = useRoom();
  let writing = $state.raw<{ quest?: QuestView }>();
</script>

{#snippet add()}
  {#if room.isGm}<button onclick={() => (writing = {})}><Plus /> New quest</button>{/if}
{/snippet}

<div class="stack">
  {#if view.quests.length > 0}
    {#if room.isGm}<div class="row">{@render add()}</div>{/if}
    {#if view.caution}<p class="callout warn">{view.caution}</p>{/if}
    <ul class="grid">
      {#each view.quests as quest (quest.id)}
        <li><QuestCard {quest} deck={view.deck} onedit={() => (writing = { quest })} /></li>
      {/each}
    </ul>
  {:else}
    <Empty icon={Scroll} title="No quests yet" text="What the party takes on is kept here, with its objectives.">
      {@render add()}
    </Empty>
  {/if}
</div>

{#if writing}<QuestForm quest={writing.quest} onclose={() => (writing = undefined)} />{/if}

<style>
  .grid {
    --column: 26rem;
    align-items: start;
  }
</style>
