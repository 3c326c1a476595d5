<script lang="ts">
  import CircleAlert from '@lucide/svelte/icons/circle-alert';
  import Info from '@lucide/svelte/icons/info';
  import X from '@lucide/svelte/icons/x';
  import { toasts } from './toasts.svelte';
</script>

<div class="toasts stack tight no-print" aria-live="polite">
  {#each toasts.shown as { id, kind, text, action } (id)}
    <div class={['toast', kind]} role={kind === 'error' ? 'alert' : 'status'}>
      {#if kind === 'error'}<CircleAlert />{:else}<Info />{/if}
      <p class="grow">{text}</p>
      {#if action}
        <button
          onclick={() => {
            action.onclick();
            toasts.dismiss(id);
          }}
        >
          {action.label}
        </button>
      {/if}
      <button class="quiet icon" aria-label="Dismiss" onclick={() => toasts.dismiss(id)}><X /></button>
    </div>
  {/each}
</div>

<style>
  /* At the top, clear of a phone's bottom bar, sheets and keyboard. */
  .toasts {
    position: fixed;
    inset: max(var(--space-2), env(safe-area-inset-top)) var(--space-2) auto;
    z-index: var(--z-toast);
    max-width: 30rem;
    margin-inline: auto;
    pointer-events: none;
  }

  .toast {
    display: flex;
    align-items: center;
    gap: var(--space-2);
    padding: var(--space-1) var(--space-1) var(--space-1) var(--space-4);
    border: 1px solid var(--accent);
    border-radius: var(--radius-l);
    background: var(--surface);
    box-shadow: var(--shadow-high);
    color: var(--accent);
    pointer-events: auto;
    animation: drop var(--quick);
  }

  .error {
    --accent: var(--danger);
    background: var(--danger-wash);
  }

  p {
    padding: var(--space-1);
    color: var(--ink);
    line-height: 1.3;
  }

  @keyframes drop {
    from {
      translate: 0 -0.75rem;
    }
  }
</style>
