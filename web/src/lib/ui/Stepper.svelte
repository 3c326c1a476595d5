<script lang="ts">
  import Minus from '@lucide/svelte/icons/minus';
  import Plus from '@lucide/svelte/icons/plus';

  interface Props {
    /** What is counted, for screen readers. */
    label: string;
    value: number;
    min?: number;
    max?: number;
    /** A typed number outside the limits is passed on and marked as wrong, never changed unasked. */
    onchange?: (value: number) => void;
  }

  let { label, value = $bindable(), min, max, onchange }: Props = $props();

  const least = $derived(min ?? -Infinity);
  const most = $derived(max ?? Infinity);

  function set(next: number) {
    if (!Number.isSafeInteger(next) || next === value) return;
    value = next;
    onchange?.(next);
  }
</script>

<!-- aria-disabled keeps the keyboard's focus on a button that has just reached its limit. -->
<div class="stepper">
  <div class="frame">
    <button
      type="button"
      class="quiet icon"
      aria-label="Lower {label}"
      aria-disabled={value <= least}
      onclick={() => value > least && set(Math.min(value - 1, most))}
    >
      <Minus />
    </button>
    <input
      type="number"
      inputmode={least < 0 ? undefined : 'numeric'}
      aria-label={label}
      {min}
      {max}
      {value}
      onfocus={({ currentTarget }) => currentTarget.select()}
      oninput={({ currentTarget }) => set(currentTarget.valueAsNumber)}
      onblur={({ currentTarget }) => (currentTarget.valueAsNumber = value)}
    />
    <button
      type="button"
      class="quiet icon"
      aria-label="Raise {label}"
      aria-disabled={value >= most}
      onclick={() => value < most && set(Math.max(value + 1, least))}
    >
      <Plus />
    </button>
  </div>
  {#if value < least || value > most}
    <small role="alert">{value < least ? `At least ${least}` : `At most ${most}`}</small>
  {/if}
</div>

<style>
  .stepper {
    display: inline-grid;
    flex: none;
    width: fit-content;
    text-align: center;
  }

  .frame {
    display: flex;
    border-radius: var(--radius);
    background: var(--surface);
    box-shadow: inset 0 0 0 1px var(--edge);
  }

  input {
    width: 3.25rem;
    padding: 0;
    border: 0;
    background: none;
    font-size: var(--text-l);
    font-weight: 600;
    text-align: center;
    appearance: textfield;
  }

  input::-webkit-inner-spin-button {
    appearance: none;
  }

  input:out-of-range,
  small {
    color: var(--danger);
    font-weight: 600;
  }
</style>
