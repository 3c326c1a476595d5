<script lang="ts">
  import type { BuilderView } from '$lib/api/types';
  import Portrait from '$lib/ui/Portrait.svelte';

  let { view }: { view: BuilderView } = $props();
</script>

<div class="stack">
  <ul class="list" aria-label="What the party needs">
    {#each view.needs as { name, covered_by } (name)}
      <li class="row nowrap">
        <span class="grow">
          <b>{name}</b>
          <small class="muted">{covered_by.join(', ') || 'Nobody yet'}</small>
        </span>
        {#if covered_by.length === 0}
          <span class="badge warn">Gap</span>
        {:else if covered_by.length === 1}
          <span class="badge good">Covered</span>
        {:else}
          <span class="badge">Overlap</span>
        {/if}
      </li>
    {/each}
  </ul>
  {#if view.party.length > 0}
    <ul class="stack tight" aria-label="The others">
      {#each view.party as member, index (index)}
        <li class="row nowrap">
          <Portrait name={member.name} size={36} />
          <span class="grow"><b>{member.name}</b> <small class="muted">{member.summary}</small></span>
          {#if member.draft}<span class="badge">Building</span>{/if}
        </li>
      {/each}
    </ul>
  {:else}
    <p class="flavour">The others show here as they build their heroes.</p>
  {/if}
</div>

<style>
  small {
    display: block;
    line-height: 1.2;
  }
</style>
