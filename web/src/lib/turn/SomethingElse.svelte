<script lang="ts">
  import { tools } from '$lib/gm/tools.svelte';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field } from '$lib/ui';
  import Lightbulb from '@lucide/svelte/icons/lightbulb';

  let { who }: { who: string } = $props();

  const room = useRoom();
  let open = $state(false);
  let text = $state('');

  async function submit() {
    const failure = await room.attempt({ do: 'improvise', who, text });
    if (!failure) text = '';
    return failure;
  }
</script>

<button
  aria-keyshortcuts={room.isGm ? 'I' : undefined}
  onclick={() => (room.isGm ? tools.open('improvise', who) : (open = true))}
>
  <Lightbulb /> Something else
</button>

{#if open}
  <FormDialog
    title="Something else"
    description="The GM decides what it takes and what comes of it."
    action="Ask the GM"
    {submit}
    onclose={() => (open = false)}
  >
    <Field label="What do you try?">
      <input placeholder="Kick the brazier over" required data-autofocus autocomplete="off" bind:value={text} />
    </Field>
  </FormDialog>
{/if}
