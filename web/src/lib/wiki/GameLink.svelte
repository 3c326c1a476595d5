<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Popover } from '$lib/ui';
  import { withoutPrefix } from './addresses';
  import SubjectCard from './SubjectCard.svelte';
  import { isOfTheGame, useSubjects } from './subjects.svelte';

  let { title, label }: { title: string; label: string } = $props();

  const room = useRoom();
  const subjects = useSubjects();
  const subject = $derived(subjects.find(title));
  const words = $derived(isOfTheGame(label) ? withoutPrefix(label) : label);
</script>

{#if subject}
  <span class="tight-fit">
    <Popover title={subject.name} hover>
      {#snippet trigger()}<span class="known">{words}</span>{/snippet}
      <SubjectCard {subject} />
    </Popover>
  </span>
{:else if room.isGm}
  <span class="error" title="The game has no {title}">{words}</span>
{:else}
  {words}
{/if}

<style>
  .known {
    color: var(--accent);
  }
</style>
