<script lang="ts" module>
  import type { LucideIcon } from '@lucide/svelte';

  export interface MenuItem {
    label: string;
    onselect: () => void;
    icon?: LucideIcon;
    danger?: boolean;
    /** Disables the item, and is shown as the reason. */
    why?: string | null;
  }
</script>

<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import { DropdownMenu } from 'bits-ui';
  import type { Snippet } from 'svelte';
  import { gameAround } from './layer';

  interface Props {
    label: string;
    items: MenuItem[];
    /** The button's classes. */
    class?: string;
    /** What goes inside the button, in place of three dots. */
    trigger?: Snippet;
  }

  let { label, items, trigger, class: look = trigger ? '' : 'quiet icon' }: Props = $props();

  let button = $state<HTMLElement | null>(null);
</script>

<DropdownMenu.Root>
  <DropdownMenu.Trigger bind:ref={button} class={look} aria-label={label}>
    {#if trigger}{@render trigger()}{:else}<Ellipsis />{/if}
  </DropdownMenu.Trigger>
  <DropdownMenu.Portal>
    <DropdownMenu.Content
      class="floating no-print"
      aria-label={label}
      align="end"
      sideOffset={4}
      collisionPadding={8}
      data-game={gameAround(button)}
    >
      {#each items as item, index (index)}
        <DropdownMenu.Item disabled={!!item.why} onSelect={() => item.onselect()}>
          {#snippet child({ props })}
            <div {...props} class={['item', { danger: item.danger }]}>
              {#if item.icon}<item.icon />{/if}
              <span>
                {item.label}
                {#if item.why}<small>{item.why}</small>{/if}
              </span>
            </div>
          {/snippet}
        </DropdownMenu.Item>
      {/each}
    </DropdownMenu.Content>
  </DropdownMenu.Portal>
</DropdownMenu.Root>

<style>
  .item {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    min-width: 12rem;
    min-height: var(--touch);
    margin: var(--space-1);
    padding: var(--space-1) var(--space-3);
    border-radius: var(--radius);
    line-height: 1.2;
    cursor: pointer;
    outline-offset: -2px;
  }

  .danger {
    color: var(--danger);
  }

  .item[data-highlighted] {
    background: var(--accent-wash);
  }

  .item[data-disabled] {
    color: var(--muted);
    cursor: not-allowed;
  }

  small {
    display: block;
    font-size: 0.8125rem;
  }
</style>
