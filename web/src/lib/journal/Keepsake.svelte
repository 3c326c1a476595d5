<!-- The body of the file that a player takes home. It has no styles of its own, since it leaves the page. -->
<script lang="ts">
  import type { BuilderView, EntryCard, JournalView, SheetPage } from '$lib/api/types';
  import { plain, withSign } from '$lib/room/words';

  interface Props {
    caption: string;
    page: SheetPage;
    builder: BuilderView;
    journal: JournalView;
    /** As a data URL. */
    portrait?: string;
  }

  let { caption, page, builder, journal, portrait }: Props = $props();

  const { card, facts, gold, banked } = $derived(page.sheet);
  const choices = $derived(
    builder.steps
      .filter(({ kind }) => kind === 'many' || kind === 'points')
      .map(({ title, options }) => ({
        title,
        options: options.filter(({ value, entry }) => value === 0 && entry.rules.length > 0),
      }))
      .filter(({ options }) => options.length > 0),
  );
</script>

{#snippet entry({ name, caption, facts, text, rules }: EntryCard, aside?: string | null)}
  <li>
    <b>{name}</b> <small>{[aside, caption, ...facts].filter(Boolean).join(' · ')}</small><br />
    {rules.join(' ') || text}
  </li>
{/snippet}

{#if portrait}<img src={portrait} alt="" />{/if}
<h1>{card.name}</h1>
<p><i>{card.facts.summary}</i><br /><small>{caption}</small></p>
<p>
  Health <b>{card.health.now} of {card.health.most}</b>. Gold <b>{gold}</b>, and {banked} banked.
  {#if facts.progress}Experience <b>{facts.progress.experience}</b>.{/if}
  {#each card.facts.pools as { name, left, most }, index (index)}{#if most > 0}{` ${name} ${left} of ${most}.`}{/if}{/each}
  {#each card.effects as { name, lasts }, index (index)}{` ${name} (${lasts}).`}{/each}
</p>
{#each facts.groups as { title, numbers } (title)}
  <h3>{title}</h3>
  <ul class="numbers">
    {#each numbers as { label, value, signed }, index (index)}
      <li>{label} <b>{signed ? withSign(value.total) : plain(value.total)}</b></li>
    {/each}
  </ul>
{/each}
<h3>Gear</h3>
<ul>
  {#each facts.gear as line, index (index)}{@render entry(line.entry, line.slot ?? `× ${line.count}`)}{/each}
</ul>
{#each facts.lists.filter(({ entries }) => entries.length > 0) as { title, entries } (title)}
  <h3>{title}</h3>
  <ul>
    {#each entries as each, index (index)}{@render entry(each)}{/each}
  </ul>
{/each}
{#if page.story}<h3>Story</h3>
  <p class="lines">{page.story}</p>{/if}

<h2>What comes next</h2>
{#if card.facts.unspent}<p>To spend now: {card.facts.unspent}.</p>{/if}
<ul>
  {#each builder.later.slice(0, 3) as { level, gains } (level)}<li><b>Level {level}:</b> {gains.join(', ')}</li>{/each}
</ul>
{#each choices as { title, options } (title)}
  <details>
    <summary>{title} to choose from</summary>
    <ul>
      {#each options as option (option.entry.id)}{@render entry(option.entry, option.cost)}{/each}
    </ul>
  </details>
{/each}

<h2>Journal</h2>
{#each journal.quests as { id, title, caption, text, objectives, facts, card } (id)}
  <h3>{title} <small>{[caption, ...facts].join(' · ')}</small></h3>
  <p class="lines">{text}</p>
  <ul>
    {#each objectives as { text, done }, index (index)}<li>{done ? 'Done' : 'To do'}: {text}</li>{/each}
    {#if card}<li><b>{card.name}.</b> {card.text} {card.rules.join(' ')}</li>{/if}
  </ul>
{/each}
{#if journal.circles.length + journal.places.length > 0}<h3>People and places</h3>{/if}
<ul>
  {#each journal.circles as { id, name, caption, text, attitude } (id)}
    <li><b>{name}</b> <small>{caption} · {attitude}</small><br />{text}</li>
  {/each}
  {#each journal.places as { id, name, text } (id)}<li><b>{name}</b><br />{text}</li>{/each}
</ul>
{#each journal.nights as { title, recap } (title)}<h3>{title}</h3>
  <p class="lines">{recap}</p>{/each}
