<script lang="ts">
  import { Popover } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { gameAround } from './layer';

  interface Props {
    open?: boolean;
    /** Heads the panel and names it for screen readers. */
    title: string;
    /** Names the button, where what `trigger` shows does not. */
    label?: string;
    /** The button's classes. */
    class?: string;
    /** It also opens under the pointer. */
    hover?: boolean;
    /** What goes inside the button. */
    trigger: Snippet;
    children: Snippet;
  }

  let { open = $bindable(false), title, label, class: look = 'inline', hover, trigger, children }: Props = $props();

  let button = $state<HTMLElement | null>(null);
</script>

<Popover.Root bind:open>
  <Popover.Trigger bind:ref={button} class={look} aria-label={label} openOnHover={hover} openDelay={300}>
    {@render trigger()}
  </Popover.Trigger>
  <Popover.Portal>
    <Popover.Content
      class="floating no-print"
      role="dialog"
      aria-label={title}
      sideOffset={8}
      collisionPadding={8}
      data-game={gameAround(button)}
    >
      <div class="panel stack tight">
        <p class="title">{title}</p>
        {@render children()}
      </div>
    </Popover.Content>
  </Popover.Portal>
</Popover.Root>

<style>
  .panel {
    min-width: 14rem;
    padding: var(--space-3) var(--space-4) var(--space-4);
  }

  .title {
    color: var(--accent);
    font: 600 var(--text-l) / 1.2 var(--serif);
    font-variant-numeric: lining-nums;
  }
</style>
