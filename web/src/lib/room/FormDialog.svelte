<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';
  import { Button, Dialog } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import Refusal from './Refusal.svelte';

  /** A form that closes once it is accepted, and otherwise keeps what was typed beside the reason. */
  interface Props {
    title: string;
    description?: string;
    wide?: boolean;
    /** The words on its button. */
    action: string;
    /** Why it cannot be sent yet. */
    why?: string | null;
    submit: (options: { waive: boolean }) => Promise<ApiFailure | null>;
    /** A second button. */
    other?: { action: string; submit: Props['submit'] };
    onclose: () => void;
    children: Snippet;
  }

  let { title, description, wide, action, why, submit, other, onclose, children }: Props = $props();

  let failure = $state.raw<ApiFailure | null>(null);
  let busy = $state(false);

  async function send(waive: boolean, how = submit) {
    if (busy || (why && how === submit)) return;
    busy = true;
    failure = await how({ waive });
    busy = false;
    if (!failure) onclose();
  }
</script>

<Dialog open {title} {description} {wide} {onclose} onsubmit={() => send(false)}>
  {@render children()}
  <Refusal {failure} onwaive={() => send(true)} />
  {#snippet footer()}
    <button type="button" onclick={onclose}>Cancel</button>
    {#if other}<button type="button" onclick={() => send(false, other.submit)}>{other.action}</button>{/if}
    <Button type="submit" class="primary" aria-busy={busy} {why}>{action}</Button>
  {/snippet}
</Dialog>
