<script lang="ts">
  import type { Reply } from '$lib/api/types';
  import { untrack } from 'svelte';

  let { suggested, answer }: { suggested: number | null | undefined; answer: (reply: Reply) => void } = $props();

  let number = $state(untrack(() => suggested));

  function onsubmit(event: Event) {
    event.preventDefault();
    if (number != null) answer({ number });
  }
</script>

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
