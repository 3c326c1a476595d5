<!-- What stands beside the steps: the sheet so far, the party, and the levels ahead. -->
<script lang="ts">
  import Tabs from '$lib/ui/Tabs.svelte';
  import PartyNeeds from './PartyNeeds.svelte';
  import SheetPreview from './SheetPreview.svelte';
  import Traits from './Traits.svelte';
  import type { Workbench } from './workbench.svelte';

  let { bench, name }: { bench: Workbench; name: string } = $props();

  const view = $derived(bench.view);
  const gaps = $derived(view.needs.filter((need) => need.covered_by.length === 0));
  const tabs = $derived([
    { value: 'sheet', label: 'Sheet' },
    { value: 'party', label: 'Party', attention: gaps.length > 0 ? 'has gaps' : null },
    { value: 'later', label: 'Later levels' },
  ]);

  let tab = $state('sheet');
</script>

<Tabs label="About this build" {tabs} bind:value={tab}>
  {#snippet children(shown)}
    {#if shown === 'party'}
      <PartyNeeds {view} />
    {:else if !view.sheet}
      <p class="flavour">This fills in once you have made the first few choices.</p>
    {:else if shown === 'sheet'}
      <SheetPreview sheet={view.sheet} {name} before={bench.subject.who ? bench.start.sheet : null}>
        <Traits {view} />
      </SheetPreview>
    {:else if view.later.length > 0}
      <ol class="list">
        {#each view.later as { level, gains } (level)}
          <li>
            <h3>Level {level}</h3>
            {#each gains as gain, index (index)}<p class="small">{gain}</p>{/each}
          </li>
        {/each}
      </ol>
    {:else}
      <p class="flavour">There is no higher level.</p>
    {/if}
  {/snippet}
</Tabs>
