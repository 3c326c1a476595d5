<script lang="ts">
  import { goto } from '$app/navigation';
  import type { SavedPlan } from '$lib/api/types';
  import { Menu } from '$lib/ui';
  import Copy from '@lucide/svelte/icons/copy';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { useBook } from './book.svelte';

  let { id, plan }: SavedPlan = $props();

  const book = useBook();

  async function remove() {
    const doomed = { id, plan };
    await goto(book.href, { noScroll: true });
    book.remove(doomed);
  }
</script>

<Menu
  label="Actions for {book.titleOf(plan)}"
  items={[
    { label: 'Make a copy', icon: Copy, onselect: () => void book.add(plan) },
    { label: 'Delete', icon: Trash, danger: true, onselect: () => void remove() },
  ]}
/>
