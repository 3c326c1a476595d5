<script lang="ts">
  import type { HTMLButtonAttributes } from 'svelte/elements';

  interface Props extends Omit<HTMLButtonAttributes, 'disabled'> {
    /** Disables the button, and is shown under it as the reason. It stays within the keyboard's reach. */
    why?: string | null;
  }

  let { why, type = 'button', onclick, children, ...rest }: Props = $props();

  const id = $props.id();
</script>

<span class={{ explained: why }}>
  <button
    {...rest}
    {type}
    aria-disabled={why ? true : undefined}
    aria-describedby={why ? id : rest['aria-describedby']}
    onclick={(event) => (why ? event.preventDefault() : onclick?.(event))}
  >
    {@render children?.()}
  </button>
  {#if why}<small {id} class="muted">{why}</small>{/if}
</span>

<style>
  span {
    display: inline-grid;
    align-content: start;
    gap: var(--space-1);
  }

  span:has(> :global(:is(.wide, .choice))) {
    width: 100%;
  }

  span:not(.explained) {
    align-content: stretch;
  }

  :global(.row):has(> .explained) {
    align-items: flex-start;
  }

  small {
    font-size: 0.875rem;
    line-height: 1.25;
    text-align: center;
  }
</style>
