<script lang="ts">
  import type { Command } from '$lib/api/types';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import type { ComponentProps } from 'svelte';
  import { tools } from '../tools.svelte';

  interface Props extends Omit<ComponentProps<typeof FormDialog>, 'submit' | 'onclose'> {
    /** Sent in order, as far as the first refusal. */
    commands: () => Command[];
  }

  let { commands, ...dialog }: Props = $props();

  const room = useRoom();
  /** After a refusal part of the way through, trying again must not repeat these. */
  const accepted: string[] = [];

  async function submit(options: { waive: boolean }) {
    for (const command of commands().filter((each) => !accepted.includes(JSON.stringify(each)))) {
      const failure = await room.attempt(command, options);
      if (failure) return failure;
      accepted.push(JSON.stringify(command));
    }
    return null;
  }
</script>

<FormDialog {...dialog} {submit} onclose={tools.close} />
