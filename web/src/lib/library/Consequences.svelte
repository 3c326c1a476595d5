<script lang="ts">
  import type { Preview } from './types';

  let { characters }: { characters: Preview['characters'] } = $props();
</script>

<section class="stack tight" aria-label="What it does to each character">
  <h3 class="label">What it does to each character</h3>
  <ul class="list">
    {#each characters as { name, changes, notices }, index (index)}
      <li>
        <h4>{name}</h4>
        <ul class="small">
          {#each changes as change, index (index)}<li>{change}</li>{/each}
        </ul>
        {#each notices as notice, index (index)}<p class="callout warn small">{notice}</p>{/each}
      </li>
    {:else}
      <li class="muted small">No number on anyone’s sheet changes.</li>
    {/each}
  </ul>
</section>
