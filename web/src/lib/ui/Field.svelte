<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    hint?: string;
    error?: string | null;
    /** One input, select, textarea or Stepper, which is tied to the label, hint and error. */
    children: Snippet;
  }

  let { label, hint, error, children }: Props = $props();

  const id = $props.id();

  function tie(field: HTMLElement) {
    const control = field.querySelector('input, select, textarea');
    control?.setAttribute('id', id);
    control?.setAttribute('aria-describedby', `${id}-notes`);
    control?.setAttribute('aria-invalid', String(!!error));
  }
</script>

<div class="field" {@attach tie}>
  <label class="label" for={id}>{label}</label>
  {@render children()}
  <div id="{id}-notes" class="small">
    {#if error}<p class="error" role="alert">{error}</p>{/if}
    {#if hint}<p class="muted">{hint}</p>{/if}
  </div>
</div>

<style>
  .field {
    display: flex;
    flex-direction: column;
    min-width: 0;
  }

  label {
    margin-bottom: var(--space-1);
  }

  p {
    margin-top: var(--space-1);
    line-height: 1.3;
  }

  .error {
    color: var(--danger);
    font-weight: 600;
  }
</style>
