<script lang="ts">
  import type { FormOption } from '../types';

  interface Props {
    label: string;
    options: FormOption[];
    value: unknown;
    /** What it reads while nothing is chosen. */
    none?: string;
    onchange: (value: string | null) => void;
  }

  let { label, options, value, none = 'Choose…', onchange }: Props = $props();

  const word = $derived(String(value ?? '').toLowerCase());
</script>

<select aria-label={label} value={word} onchange={({ currentTarget }) => onchange(currentTarget.value || null)}>
  <option value="">{none}</option>
  <!-- A pack's file can say more than the menu offers. -->
  {#if word && !options.some((option) => option.value === word)}<option value={word}>{word}</option>{/if}
  {#each options as option (option.value)}<option value={option.value}>{option.label}</option>{/each}
</select>
