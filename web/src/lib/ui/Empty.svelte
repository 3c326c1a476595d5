<script lang="ts">
  import type { LucideIcon } from '@lucide/svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    /** What goes here. */
    text: string;
    icon?: LucideIcon;
    /** The button that adds the first one. */
    children?: Snippet;
  }

  let { title, text, icon: Icon, children }: Props = $props();
</script>

<div class="empty">
  {#if Icon}<div class="emblem"><Icon /></div>{/if}
  <p class="title">{title}</p>
  <p class="muted">{text}</p>
  {#if children}<div class="row">{@render children()}</div>{/if}
</div>

<style>
  .empty {
    display: grid;
    justify-items: center;
    gap: var(--space-1);
    padding: var(--space-5) var(--space-4);
    text-align: center;
  }

  .emblem {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    margin-bottom: var(--space-1);
    color: var(--accent);
    font-size: var(--text-xl);
  }

  .emblem::before,
  .emblem::after {
    content: '';
    width: 3rem;
    height: 4px;
    border-block: var(--hairline);
  }

  .title {
    font: 600 var(--text-l) / 1.2 var(--serif);
  }

  p {
    max-width: 40ch;
    text-wrap: balance;
  }

  .row {
    justify-content: center;
    margin-top: var(--space-3);
  }
</style>
