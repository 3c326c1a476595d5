<script lang="ts">
  import type { QuestionOption, Reply } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';

  interface Props {
    about: string | null | undefined;
    habit: string | null | undefined;
    options: QuestionOption[];
    /** The number keys pick an option. */
    keys: boolean;
    answer: (reply: Reply) => Promise<boolean>;
  }

  let { about, habit, options, keys, answer }: Props = $props();

  const room = useRoom();
  let always = $state(false);
  // Many bare words, such as directions, go side by side and leave the page in sight.
  const terse = $derived(options.length > 3 && options.every(({ detail }) => !detail));

  async function pick({ id, standing }: QuestionOption) {
    // Read now: the question is gone once it is answered.
    const kept = always && about && habit && standing ? ([about, habit, standing] as const) : undefined;
    if ((await answer({ option: id })) && kept) await room.setHabit(...kept);
  }
</script>

<ul class={{ terse }}>
  {#each options as option, index (option.id)}
    {const { label, detail, advised, standing } = $derived(option)}
    {const key = $derived(keys && index < 9 ? String(index + 1) : undefined)}
    <li>
      <button class="choice" aria-keyshortcuts={key} onclick={() => pick(option)}>
        <span class="row tight nowrap">
          <b class="grow">{label}</b>
          {#if advised}<span class="badge good">Advised</span>{/if}
          {#if always && !standing}<span class="badge warn">This time only</span>{/if}
          {#if key}<kbd class="laptop-only" aria-hidden="true">{key}</kbd>{/if}
        </span>
        {#if detail}<small class="muted">{detail}</small>{/if}
      </button>
    </li>
  {/each}
</ul>
{#if about && habit && options.some(({ standing }) => standing)}
  <label class="small">
    <input type="checkbox" bind:checked={always} />
    <span>Always answer this way <span class="muted">(change it on the sheet)</span></span>
  </label>
{/if}

<style>
  ul {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(15rem, 1fr));
    gap: var(--space-2);
    padding: 0;
    list-style: none;
  }

  .terse {
    display: flex;
    flex-wrap: wrap;
  }

  .terse li {
    flex: 1 1 auto;
  }

  .terse .grow {
    flex-basis: auto;
  }

  .choice {
    justify-content: center;
    gap: 0;
    height: 100%;
  }
</style>
