<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import { Dialog } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { gameAround } from './layer';

  interface Props {
    open?: boolean;
    title: string;
    description?: string;
    wide?: boolean;
    /** Takes nearly the whole window, for a long form. */
    full?: boolean;
    /** Keeps its full height, for a list that is filtered as one types. */
    tall?: boolean;
    /** False for a question that must be answered: no close button, and Escape or a tap outside does nothing. */
    dismissible?: boolean;
    /** Called when the reader dismisses it, not when `open` is set from outside. */
    onclose?: () => void;
    /** Makes the body and footer one form. A footer button that should not submit needs `type="button"`. */
    onsubmit?: () => void;
    children: Snippet;
    footer?: Snippet;
  }

  let {
    open = $bindable(false),
    title,
    description,
    wide = false,
    full = false,
    tall = false,
    dismissible = true,
    onclose,
    onsubmit,
    children,
    footer,
  }: Props = $props();

  let origin = $state<Element>();
  let sheet = $state<HTMLElement | null>(null);
  const behaviour = $derived(dismissible ? 'close' : 'ignore');

  function submit(event: Event) {
    event.preventDefault();
    onsubmit?.();
  }

  // Never a button: a dialog that opens by itself must not be answered by a key meant for something else.
  function focusFirst(event: Event) {
    event.preventDefault();
    const field = sheet?.querySelector<HTMLElement>('input, select, textarea');
    const hasKeyboard = matchMedia('(pointer: fine)').matches;
    const typed = hasKeyboard || field?.hasAttribute('data-autofocus');
    (typed && field ? field : sheet)?.focus({ preventScroll: true });
  }

  function ignoreToasts(event: Event) {
    if (event.target instanceof Element && event.target.closest('.toast')) event.preventDefault();
  }
</script>

<span hidden bind:this={origin}></span>

<Dialog.Root bind:open onOpenChange={(now) => now || onclose?.()}>
  <Dialog.Portal>
    <Dialog.Overlay>
      {#snippet child({ props })}<div {...props} class="veil no-print"></div>{/snippet}
    </Dialog.Overlay>
    <Dialog.Content
      bind:ref={sheet}
      escapeKeydownBehavior={behaviour}
      interactOutsideBehavior={behaviour}
      onOpenAutoFocus={focusFirst}
      onInteractOutside={ignoreToasts}
    >
      {#snippet child({ props })}
        <div {...props} class={['sheet no-print', { wide, full, tall }]} data-game={gameAround(origin)}>
          <div class="head">
            <div class="grow">
              <Dialog.Title>
                {#snippet child({ props })}<h2 {...props}>{title}</h2>{/snippet}
              </Dialog.Title>
              {#if description}<Dialog.Description class="muted small">{description}</Dialog.Description>{/if}
            </div>
            {#if dismissible}<Dialog.Close class="quiet icon" aria-label="Close"><X /></Dialog.Close>{/if}
          </div>
          <svelte:element this={onsubmit ? 'form' : 'div'} class="content" onsubmit={onsubmit && submit}>
            <div class="body stack">{@render children()}</div>
            {#if footer}<div class="foot row">{@render footer()}</div>{/if}
          </svelte:element>
        </div>
      {/snippet}
    </Dialog.Content>
  </Dialog.Portal>
</Dialog.Root>

<style>
  .veil {
    position: fixed;
    inset: 0;
    z-index: var(--z-layer);
    background: rgb(14 11 8 / 0.58);
  }

  .sheet {
    position: fixed;
    inset: auto 0 0;
    z-index: var(--z-layer);
    display: flex;
    flex-direction: column;
    max-height: 92dvh;
    padding-bottom: env(safe-area-inset-bottom);
    border-top: 3px solid var(--accent);
    border-radius: 14px 14px 0 0;
    background: var(--surface);
    box-shadow: var(--shadow-high);
    --inset: var(--space-4);
  }

  .sheet[data-state='open'] {
    animation: rise var(--quick);
  }

  .tall,
  .full {
    height: 92dvh;
  }

  .full .content,
  .full .body {
    flex: 1;
  }

  .head {
    display: flex;
    align-items: flex-start;
    gap: var(--space-2);
    padding: var(--space-3) var(--space-2) var(--space-1) var(--inset);
  }

  h2 {
    padding-top: var(--space-2);
  }

  .content {
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  .body {
    padding: var(--space-3) var(--inset) var(--space-5);
    overflow-y: auto;
    overscroll-behavior: contain;
  }

  .body > :global(*) {
    flex-shrink: 0;
  }

  .foot {
    align-items: flex-start;
    justify-content: flex-end;
    padding: var(--space-3) var(--inset);
    border-top: var(--hairline);
  }

  @media (max-width: 44.99rem) {
    .foot > :global(*) {
      flex: 1 1 auto;
    }
  }

  @media (min-width: 45rem) {
    .sheet {
      inset: 50% auto auto 50%;
      width: min(34rem, 92vw);
      max-height: 86dvh;
      border-radius: var(--radius-l);
      transform: translate(-50%, -50%);
      --inset: var(--space-5);
    }

    .tall {
      height: 40rem;
    }

    .sheet.wide {
      width: min(56rem, 92vw);
    }

    .sheet.full {
      width: min(76rem, 94vw);
      height: 92dvh;
      max-height: none;
    }
  }

  @keyframes rise {
    from {
      translate: 0 1.25rem;
    }
  }
</style>
