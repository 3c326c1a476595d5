<!-- A menu that adds what is picked, and then reads as before. -->
<script lang="ts">
  import type { FormOption } from '../types';

  let { label, options, onpick }: { label: string; options: FormOption[]; onpick: (value: string) => void } = $props();

  function onchange({ currentTarget }: { currentTarget: HTMLSelectElement }) {
    onpick(currentTarget.value);
    currentTarget.value = '';
  }

  /** On a closed menu these keys would pick, and so add, each option that they pass. */
  function onkeydown(event: KeyboardEvent & { currentTarget: HTMLSelectElement }) {
    const picks = /^(Arrow.*|Page.*|Home|End|\S)$/.test(event.key) && !(event.altKey || event.ctrlKey || event.metaKey);
    if (!picks || !('showPicker' in event.currentTarget)) return;
    event.preventDefault();
    event.currentTarget.showPicker();
  }
</script>

{#if options.length > 0}
  <select class="small" aria-label={label} {onchange} {onkeydown}>
    <option value="" hidden>{label}…</option>
    {#each options as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
  </select>
{/if}

<style>
  select {
    align-self: flex-start;
    width: 13rem;
    border-style: dashed;
    color: var(--accent);
    font-weight: 600;
  }

  option {
    color: var(--ink);
    font-weight: 400;
  }
</style>
