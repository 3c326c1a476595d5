<script lang="ts">
  import type { EntryCard, Origin } from '$lib/api/types';

  /** Everything but the name, which the caller has already shown. */
  let { entry }: { entry: EntryCard } = $props();

  const ORIGINS: Record<Origin, string> = { book: 'From the book', wiki: 'From the wiki', house: 'House content' };
</script>

<div class="stack tight">
  <p class="row tight">
    {#if entry.caption}<span class="label">{entry.caption}</span>{/if}
    <span class={['badge', { warn: entry.origin === 'house' }]}>{ORIGINS[entry.origin]}</span>
  </p>
  {#if entry.text}<p class="text">{entry.text}</p>{/if}
  {#if entry.facts.length > 0}<p class="small"><b>{entry.facts.join(' · ')}</b></p>{/if}
  {#if entry.rules.length > 0}
    <ul class="small">
      {#each entry.rules as rule, index (index)}<li>{rule}</li>{/each}
    </ul>
  {/if}
</div>

<style>
  .text {
    white-space: pre-line;
  }
</style>
