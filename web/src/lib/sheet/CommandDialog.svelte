<!-- A small form that sends one command, and shows a refusal in place. It is open for as long as it is mounted. -->
<script lang="ts">
  import type { Command } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Dialog from '$lib/ui/Dialog.svelte';
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    description?: string;
    verb: string;
    command: Command;
    /** A second button. */
    other?: { verb: string; command: Command };
    onclose: () => void;
    children: Snippet;
  }

  let { title, description, verb, command, other, onclose, children }: Props = $props();

  const room = useRoom();
  let refusal = $state<string>();
  let busy = false;

  async function send(command: Command) {
    if (busy) return;
    busy = true;
    refusal = (await room.attempt(command))?.message;
    busy = false;
    if (!refusal) onclose();
  }
</script>

<Dialog open {title} {description} {onclose} onsubmit={() => send(command)}>
  {@render children()}
  {#if refusal}<p class="callout danger" role="alert">{refusal}</p>{/if}
  {#snippet footer()}
    {#if other}<button type="button" onclick={() => send(other.command)}>{other.verb}</button>{/if}
    <button class="primary">{verb}</button>
  {/snippet}
</Dialog>
