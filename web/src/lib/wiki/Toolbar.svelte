<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import type { LucideIcon } from '@lucide/svelte';
  import Bold from '@lucide/svelte/icons/bold';
  import Dices from '@lucide/svelte/icons/dices';
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import Heading from '@lucide/svelte/icons/heading';
  import IdCard from '@lucide/svelte/icons/id-card';
  import Image from '@lucide/svelte/icons/image';
  import Italic from '@lucide/svelte/icons/italic';
  import Link from '@lucide/svelte/icons/link';
  import List from '@lucide/svelte/icons/list';
  import ListOrdered from '@lucide/svelte/icons/list-ordered';
  import Table from '@lucide/svelte/icons/table';
  import Tag from '@lucide/svelte/icons/tag';
  import AddPicture from './AddPicture.svelte';
  import type { Markup } from './markup';

  let { onmarkup }: { onmarkup: (markup: Markup) => void } = $props();

  type Tool = [label: string, icon: LucideIcon, markup: Markup];

  const SECRET: Tool = ['Secret passage', EyeOff, { before: '<secret>', sample: 'For the GM', after: '</secret>' }];
  const CELLS = ' !! Cost\n|-\n| Rope || 2\n|}';

  const room = useRoom();
  const tools: Tool[] = [
    ['Bold', Bold, { before: "'''", sample: 'Bold', after: "'''" }],
    ['Italic', Italic, { before: "''", sample: 'Italic', after: "''" }],
    ['Link', Link, { before: '[[', sample: 'Title', after: ']]' }],
    ...(room.isGm ? [SECRET] : []),
    ['Heading', Heading, { before: '== ', sample: 'Heading', after: ' ==', lines: 'first' }],
    ['List', List, { before: '* ', sample: 'Item', lines: 'each' }],
    ['Numbered list', ListOrdered, { before: '# ', sample: 'Item', lines: 'each' }],
    ['Table', Table, { before: '{| class="wikitable"\n! ', sample: 'Name', after: CELLS, lines: 'first' }],
    ['Dice', Dices, { before: '<roll>', sample: '2d6+3', after: '</roll>' }],
    ['Stat block', IdCard, { before: '<statblock>', sample: 'Name', after: '</statblock>', lines: 'first' }],
    ['Category', Tag, { before: '[[Category:', sample: 'Name', after: ']]', lines: 'first' }],
  ];
  let adding = $state(false);
  let added: string | undefined;

  const picture = (title: string) => onmarkup({ before: `[[${title}|thumb|`, sample: 'A caption', after: ']]' });

  function onclose() {
    const title = added;
    [adding, added] = [false, undefined];
    // Once the dialog has let go of the focus.
    if (title) setTimeout(() => picture(title));
  }
</script>

<div role="group" aria-label="Markup">
  {#each tools as [label, Icon, markup] (label)}
    <button type="button" class="quiet icon" aria-label={label} title={label} onclick={() => onmarkup(markup)}>
      <Icon />
    </button>
  {/each}
  <button
    type="button"
    class="quiet icon"
    aria-label="Picture"
    title="Picture"
    onclick={() => (room.isGm ? (adding = true) : picture('File:Name'))}
  >
    <Image />
  </button>
</div>

{#if adding}<AddPicture onadded={(title) => (added = title)} {onclose} />{/if}

<style>
  div {
    display: flex;
    flex-wrap: wrap;
  }
</style>
