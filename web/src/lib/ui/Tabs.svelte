<script lang="ts" module>
  import type { LucideIcon } from '@lucide/svelte';

  export interface Tab<Value extends string = string> {
    value: Value;
    label: string;
    icon?: LucideIcon;
    /** Puts a dot on the tab, and tells screen readers what waits there. */
    attention?: string | null;
  }
</script>

<script lang="ts" generics="Value extends string">
  import { Tabs } from 'bits-ui';
  import type { Snippet } from 'svelte';

  interface Props {
    label: string;
    tabs: readonly Tab<Value>[];
    value: Value;
    /** On a phone, fixes the tabs to the bottom of the screen. */
    bottom?: boolean;
    /** Shows the chosen tab. The others are not kept mounted. */
    children: Snippet<[Value]>;
  }

  let { label, tabs, value = $bindable(), bottom = false, children }: Props = $props();
</script>

<Tabs.Root class="stack" bind:value={() => value, (chosen) => (value = chosen as Value)}>
  <Tabs.List class={['tabs', { bottom }]} aria-label={label}>
    {#each tabs as tab (tab.value)}
      <Tabs.Trigger value={tab.value}>
        {#if tab.icon}<tab.icon />{/if}
        <span class={{ attention: tab.attention }}>{tab.label}</span>
        {#if tab.attention}<span class="sr-only">({tab.attention})</span>{/if}
      </Tabs.Trigger>
    {/each}
  </Tabs.List>
  {#each tabs as tab (tab.value)}
    <Tabs.Content value={tab.value}>
      {#if tab.value === value}{@render children(tab.value)}{/if}
    </Tabs.Content>
  {/each}
</Tabs.Root>

<style>
  .attention::after {
    content: '';
    position: absolute;
    width: 0.5rem;
    height: 0.5rem;
    margin-left: 3px;
    border-radius: 50%;
    background: var(--danger);
  }
</style>
