<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    options: [value: Value, label: string][];
    value: Value | undefined;
  }

  /** A few choices, all in sight. */
  let { label, options, value = $bindable() }: Props = $props();
</script>

<fieldset>
  <legend>{label}</legend>
  <div class="row small">
    {#each options as [option, words] (option)}
      <button type="button" aria-pressed={value === option} onclick={() => (value = option)}>{words}</button>
    {/each}
  </div>
</fieldset>

<style>
  .row {
    gap: var(--space-1);
  }

  button {
    padding-inline: var(--space-3);
  }
</style>
