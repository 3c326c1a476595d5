<!-- The sheet on paper: numbers, gear and story on the first page, and what the creature can do on the second. -->
<script lang="ts">
  import type { EntryCard, Sheet } from '$lib/api/types';
  import Pools from '$lib/pools/Pools.svelte';
  import { plain, withSign } from '$lib/room/words';
  import Portrait from '$lib/ui/Portrait.svelte';

  let { sheet, story, portrait }: { sheet: Sheet; story: string; portrait?: string } = $props();

  const MOST_STORY_LETTERS = 1200;
  /** About how many letters of entries fill the second page at the usual type size. */
  const LETTERS_A_PAGE = 5500;
  const SMALLEST_SCALE = 0.72;

  const { card, facts } = $derived(sheet);
  const lists = $derived(facts.lists.filter((list) => list.entries.length > 0));
  const letters = $derived([...story.replace(/\s*\n\s*/g, ' ')]);

  const captionOf = (entry: EntryCard) => [entry.caption, ...entry.facts].filter(Boolean).join(' · ');
  const rulesOf = (entry: EntryCard) => entry.rules.join(' ') || entry.text;

  // The area that type takes grows with the square of its size. A name and its gap take about 80 letters' room.
  const scale = $derived.by(() => {
    const entries = lists.flatMap((list) => list.entries);
    const length = entries.reduce((sum, entry) => sum + 80 + captionOf(entry).length + rulesOf(entry).length, 0);
    return Math.min(Math.max(Math.sqrt(LETTERS_A_PAGE / length), SMALLEST_SCALE), 1);
  });
</script>

<article class="print-only">
  <header>
    <Portrait name={card.name} src={portrait} size={68} />
    <div class="grow">
      <h1>{card.name}</h1>
      <p>{card.facts.summary}</p>
      {#if card.facts.unspent}<p class="muted">To spend: {card.facts.unspent}</p>{/if}
    </div>
    <dl>
      <div>
        <dt>Health</dt>
        <dd>{card.health.now} / {card.health.most}</dd>
      </div>
      {#if facts.progress}<div>
          <dt>Experience</dt>
          <dd>{facts.progress.experience.toLocaleString('en')}</dd>
        </div>{/if}
      <div>
        <dt>Gold</dt>
        <dd>{sheet.gold}{sheet.banked ? ` + ${sheet.banked} banked` : ''}</dd>
      </div>
    </dl>
  </header>
  {#if card.effects.length > 0}
    <p><b>Effects:</b> {card.effects.map(({ name, lasts }) => `${name} (${lasts})`).join(', ')}</p>
  {/if}
  <div class="pools"><Pools pools={card.facts.pools} explained /></div>

  {#each facts.groups as { title, numbers } (title)}
    <h2 class="ruled">{title}</h2>
    <ul class="numbers">
      {#each numbers as { label, detail, value, signed }, index (index)}
        <li>
          <span class="grow">{label} <small>{detail}</small></span>
          <b>{signed ? withSign(value.total) : plain(value.total)}</b>
        </li>
      {/each}
    </ul>
  {/each}

  {#if facts.gear.length > 0}
    <h2 class="ruled">Gear</h2>
    <ul class="columns">
      {#each facts.gear as { entry, count, slot }, index (index)}
        <li>
          <b>{entry.name}{count > 1 ? ` ×${count}` : ''}</b>
          <small>{[slot, ...entry.facts, entry.rules.join(' ')].filter(Boolean).join(' · ')}</small>
        </li>
      {/each}
    </ul>
  {/if}

  {#if story}
    <h2 class="ruled">Story</h2>
    <p class="serif">
      {letters.slice(0, MOST_STORY_LETTERS).join('')}{#if letters.length > MOST_STORY_LETTERS}…
        <i>The rest is on screen.</i>{/if}
    </p>
  {/if}

  {#if lists.length > 0}
    <section style:font-size="{scale}rem">
      {#each lists as list (list.title)}
        <h2 class="ruled">{list.title}</h2>
        <ul class="columns">
          {#each list.entries as entry, index (index)}
            <li>
              <h3>{entry.name}</h3>
              <small>{captionOf(entry)}</small>
              <p>{rulesOf(entry)}</p>
            </li>
          {/each}
        </ul>
      {/each}
    </section>
  {/if}
</article>

<style>
  article {
    font-size: 1rem;
    line-height: 1.25;
  }

  header {
    display: flex;
    align-items: center;
    gap: var(--space-4);
    padding-bottom: var(--space-3);
    border-bottom: 3px double var(--accent);
  }

  h1 {
    font-size: 2.25rem;
  }

  h2 {
    margin: 0.9em 0 0.3em;
    font-size: 1.3em;
  }

  h3 {
    font-size: 1.12em;
  }

  small {
    color: var(--muted);
    font-size: 0.86em;
  }

  dl {
    display: flex;
    gap: var(--space-2);
  }

  dl div {
    min-width: 6rem;
    padding: var(--space-1) var(--space-2) var(--space-5);
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    font-weight: 600;
  }

  ul {
    padding: 0;
    list-style: none;
  }

  .pools > :global(*) {
    margin-top: 0.6em;
  }

  .numbers {
    display: grid;
    grid-template-columns: repeat(3, 1fr);
    column-gap: var(--space-5);
  }

  .numbers li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding-block: 0.2em;
    border-bottom: var(--hairline);
  }

  .numbers b {
    font-size: 1.15em;
  }

  .columns {
    columns: 3;
    column-gap: var(--space-5);
  }

  .columns li {
    padding-bottom: 0.6em;
  }

  section {
    break-before: page;
  }
</style>
