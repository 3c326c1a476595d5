<script lang="ts">
  import Reclaims from '$lib/gm/Reclaims.svelte';
  import { tools } from '$lib/gm/tools.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import QuestionCard from './QuestionCard.svelte';

  const room = useRoom();
  const questions = $derived(room.table.questions.toSorted((a, b) => Number(b.yours) - Number(a.yours)));
  const knocking = $derived(room.isGm && room.room.reclaims.length > 0 && tools.current?.tool !== 'invite');
  const spoken = $derived(questions[0] && (questions[0].yours ? questions[0].prompt : questions[0].waiting_for));
  let height = $state(0);
</script>

<!-- Not a dialog: whoever is typing or reading goes on, and answers when ready. The gap lets the page scroll clear. -->
<p class="sr-only" role="status">{spoken}</p>
{#if questions.length > 0 || knocking}
  <div class="no-print" style:height="{height}px"></div>
  <section class="dock stack tight no-print" aria-label="Open questions" bind:offsetHeight={height}>
    {#if knocking}<div class="card featured"><Reclaims /></div>{/if}
    {#each questions as question, index (question.id)}
      <QuestionCard {question} first={index === 0} />
    {/each}
  </section>
{/if}

<style>
  .dock {
    position: fixed;
    inset: auto 0 var(--bottom-bar);
    z-index: var(--z-bar);
    max-width: 38rem;
    max-height: calc(100dvh - var(--header) - var(--bottom-bar) - 3rem);
    margin-inline: auto;
    padding: var(--space-2);
    overflow-y: auto;
    overscroll-behavior: contain;
    filter: drop-shadow(0 4px 18px rgb(10 5 0 / 0.4));
  }

  @media (min-width: 45rem) {
    .dock {
      padding-bottom: var(--space-5);
    }
  }
</style>
