<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { Menu } from '$lib/ui';
  import type { LucideIcon } from '@lucide/svelte';
  import ChevronDown from '@lucide/svelte/icons/chevron-down';
  import Dices from '@lucide/svelte/icons/dices';
  import Gift from '@lucide/svelte/icons/gift';
  import HeartCrack from '@lucide/svelte/icons/heart-crack';
  import HeartPlus from '@lucide/svelte/icons/heart-plus';
  import Skull from '@lucide/svelte/icons/skull';
  import Tent from '@lucide/svelte/icons/tent';
  import WandSparkles from '@lucide/svelte/icons/wand-sparkles';
  import { choresOf } from './chores';
  import { tools, type Tool } from './tools.svelte';

  type Shown = [tool: Tool, label: string, icon: LucideIcon, key: string];

  const ALWAYS: Shown[] = [
    ['creatures', 'Add creatures', Skull, 'A'],
    ['ask', 'Ask for a roll', Dices, 'R'],
    ['wound', 'Wound', HeartCrack, 'W'],
    ['heal', 'Heal', HeartPlus, 'H'],
    ['effect', 'Effect', WandSparkles, 'E'],
  ];
  const AT_PEACE: Shown[] = [
    ['award', 'Award', Gift, 'G'],
    ['rest', 'Rest', Tent, 'T'],
  ];

  const room = useRoom();
  const shown = $derived(room.table.fight ? ALWAYS : [...ALWAYS, ...AT_PEACE]);
  const more = $derived(choresOf(room).filter((chore) => !shown.some(([tool]) => tool === chore.tool)));
</script>

<div class="row tight tools" role="group" aria-label="The GM’s tools">
  {#each shown as [tool, label, Icon, key] (tool)}
    <button aria-keyshortcuts={key} title="{label} ({key})" onclick={() => tools.open(tool)}><Icon />{label}</button>
  {/each}
  <Menu label="More" items={more}>{#snippet trigger()}More <ChevronDown />{/snippet}</Menu>
  <button hidden aria-keyshortcuts="?" onclick={() => tools.open('shortcuts')}>Keyboard shortcuts</button>
</div>

<style>
  .tools > :global(button) {
    padding-inline: var(--space-3);
    border-color: var(--rule);
    font-size: var(--text-s);
  }

  .tools :global(.lucide) {
    color: var(--accent);
  }

  @media (max-width: 44.99rem) {
    .tools > :global(button) {
      flex: 1 1 auto;
    }
  }
</style>
