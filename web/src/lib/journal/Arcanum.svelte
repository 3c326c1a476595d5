<script lang="ts">
  import type { ArcanumView } from '$lib/api/types';

  let { card }: { card: ArcanumView } = $props();

  const LAST_PICTURE = 21;
</script>

<figure>
  <img src="/arcana/{card.number <= LAST_PICTURE ? card.number : 'back'}.svg" alt="" width="200" height="300" />
  <figcaption class="stack tight">
    <h3>{card.name}</h3>
    <p class="flavour">{card.text}</p>
    <ul class="small">
      {#each card.rules as rule (rule)}<li>{rule}</li>{/each}
    </ul>
    {#if card.omen}<p class="callout warn small"><b>For you alone:</b> {card.omen}</p>{/if}
  </figcaption>
</figure>

<style>
  figure {
    display: flex;
    align-items: start;
    gap: var(--space-4);
    margin: 0;
  }

  img {
    flex: none;
    width: clamp(6rem, 30%, 9rem);
    height: auto;
    border-radius: var(--radius);
    box-shadow: var(--shadow);
  }

  ul {
    padding: 0;
    list-style: none;
  }
</style>
