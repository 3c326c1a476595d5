<script lang="ts">
  interface Props {
    label: string;
    hint?: string;
    checked?: boolean;
    onchange?: (checked: boolean) => void;
  }

  let { label, hint, checked = $bindable(false), onchange }: Props = $props();

  const id = $props.id();
</script>

<label>
  <input
    type="checkbox"
    role="switch"
    aria-labelledby="{id}-label"
    aria-describedby={hint && `${id}-hint`}
    bind:checked
    onchange={({ currentTarget }) => onchange?.(currentTarget.checked)}
  />
  <span>
    <span id="{id}-label">{label}</span>
    {#if hint}<small id="{id}-hint" class="muted">{hint}</small>{/if}
  </span>
</label>

<style>
  label {
    line-height: 1.25;
  }

  small {
    display: block;
  }

  input {
    --knob: var(--edge);
    width: 2.625rem;
    height: 1.5rem;
    border: 1px solid var(--edge);
    border-radius: 1rem;
    background: radial-gradient(circle closest-side, var(--knob) 70%, transparent 77%) left / 1.375rem no-repeat
      var(--surface);
    cursor: pointer;
    transition: background-position var(--quick);
    appearance: none;
  }

  input:checked {
    --knob: var(--on-accent);
    border-color: var(--accent);
    background-color: var(--accent);
    background-position: right;
  }

  @media (forced-colors: active) {
    input {
      appearance: auto;
    }
  }
</style>
