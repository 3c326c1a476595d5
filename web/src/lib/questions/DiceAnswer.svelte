<script lang="ts">
  import type { Reply } from '$lib/api/types';
  import { plain } from '$lib/room/words';
  import { Die } from '$lib/ui';
  import Dices from '@lucide/svelte/icons/dices';

  interface Props {
    count: number;
    /** 0 is a Fate die. */
    sides: number;
    answer: (reply: Reply) => Promise<boolean>;
  }

  let { count, sides, answer }: Props = $props();

  const MOST_BUTTONS = 20;

  const buttons = $derived.by(() => {
    if (sides === 0) return [-1, 0, 1];
    return sides > MOST_BUTTONS ? [] : Array.from({ length: sides }, (_, index) => index + 1);
  });
  const columns = $derived(sides === 8 ? 4 : sides === 12 ? 6 : sides > 6 ? 5 : buttons.length);
  let faces = $state<number[]>([]);
  let typed = $state('');

  async function add(...more: number[]) {
    if (faces.length >= count) return;
    faces.push(...more);
    if (faces.length >= count && !(await answer({ faces }))) faces = [];
  }

  function onsubmit(event: Event) {
    event.preventDefault();
    void add(...(typed.match(/-?\d+/g) ?? []).map(Number));
    typed = '';
  }
</script>

{#if count > 1}
  <div class="row tight">
    {#each { length: count }, index (index)}
      <Die sides={sides || 'fate'} face={faces[index]} real={index < faces.length} size={42} />
    {/each}
    <span class="small muted grow" role="status">Die {Math.min(faces.length + 1, count)} of {count}</span>
    {#if faces.length > 0}<button class="quiet" onclick={() => faces.pop()}>Correct</button>{/if}
  </div>
{/if}

{#if buttons.length > 0}
  <div class="faces" role="group" aria-label="The face it shows" style:--columns={columns}>
    {#each buttons as face (face)}<button onclick={() => add(face)}>{plain(face)}</button>{/each}
  </div>
{/if}

<div class="row tight">
  <form class={['row tight nowrap', { 'laptop-only': buttons.length > 0 }]} {onsubmit}>
    <input
      class="grow"
      aria-label="Type the faces"
      placeholder={count > 1 ? 'Type the faces' : 'Type the face'}
      title="Whole numbers, with spaces between them"
      pattern="[\s,]*(-?\d{'{1,9}'}([\s,]+|$))+"
      inputmode="numeric"
      autocomplete="off"
      data-typed
      required
      bind:value={typed}
    />
    <button>Enter</button>
  </form>
  <button class="instead" onclick={() => answer('roll')}><Dices /> Roll for me</button>
</div>

<style>
  .faces {
    display: grid;
    grid-template-columns: repeat(var(--columns), 1fr);
    gap: 6px;
  }

  .faces button {
    --fill: var(--accent-wash);
    min-height: 3.125rem;
    padding: 0;
    font-size: var(--text-l);
    font-weight: 700;
  }

  form,
  .instead {
    flex: 1 1 auto;
  }
</style>
