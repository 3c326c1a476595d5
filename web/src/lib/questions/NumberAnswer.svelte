<script lang="ts">
  import type { Reply } from '$lib/api/types';
  import CheckOdds from '$lib/odds/CheckOdds.svelte';
  import { untrack } from 'svelte';

  interface Props {
    suggested: number | null | undefined;
    /** The roll whose difficulty is being asked for. */
    check: { who: string; test: string } | null | undefined;
    answer: (reply: Reply) => void;
  }

  let { suggested, check, answer }: Props = $props();

  let number = $state(untrack(() => suggested));

  function onsubmit(event: Event) {
    event.preventDefault();
    if (number != null) answer({ number });
  }
</script>

{#if check}<CheckOdds who={[check.who]} test={check.test} difficulty={number} />{/if}
<form class="row tight nowrap" {onsubmit}>
  <input
    class="grow"
    type="number"
    inputmode="numeric"
    aria-label="Your answer"
    data-typed
    required
    bind:value={number}
    onfocus={({ currentTarget }) => currentTarget.select()}
  />
  <button class="primary">Answer</button>
</form>
