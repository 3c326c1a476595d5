<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { withoutPrefix } from './addresses';
  import SubjectCard from './SubjectCard.svelte';
  import { useSubjects } from './subjects.svelte';

  let { title }: { title: string } = $props();

  const room = useRoom();
  const subjects = useSubjects();
  const subject = $derived(subjects.find(title));
  const name = $derived(subject?.name ?? withoutPrefix(title));
</script>

<section class="card featured stack tight" aria-label={name}>
  <h3>{name}</h3>
  {#if subject}
    <SubjectCard {subject} />
  {:else}
    <p class="flavour">{room.isGm ? 'The game has nothing of this name.' : 'Nothing is known of it yet.'}</p>
  {/if}
</section>

<style>
  section {
    max-width: 32rem;
  }
</style>
