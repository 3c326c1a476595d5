<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';

  let { value = $bindable(), required = false }: { value: number | null; required?: boolean } = $props();

  const room = useRoom();
</script>

<fieldset>
  <legend>Difficulty</legend>
  <div class="row small">
    {#each room.catalog.difficulties as step (step.name)}
      <button
        type="button"
        aria-pressed={value === step.value}
        onclick={() => (value = value === step.value ? null : step.value)}
      >
        <b>{step.value}</b>
        {step.name}
      </button>
    {/each}
    <input type="number" inputmode="numeric" min="0" aria-label="Difficulty" placeholder="None" {required} bind:value />
  </div>
</fieldset>

<style>
  .row {
    align-items: stretch;
    gap: var(--space-1);
  }

  button {
    flex: 1 1 auto;
    flex-direction: column;
    gap: 0;
    padding-inline: var(--space-2);
    font-weight: 400;
  }

  input {
    width: 5.5rem;
  }
</style>
