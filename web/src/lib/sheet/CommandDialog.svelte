<!-- A form that sends one command. It is open for as long as it is mounted. -->
<script lang="ts">
  import type { Command } from '$lib/api/types';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import type { ComponentProps } from 'svelte';

  interface Props extends Omit<ComponentProps<typeof FormDialog>, 'action' | 'submit' | 'other'> {
    verb: string;
    command: Command;
    /** A second button. */
    other?: { verb: string; command: Command };
  }

  let { verb, command, other, ...dialog }: Props = $props();

  const room = useRoom();
</script>

<FormDialog
  {...dialog}
  action={verb}
  submit={(options) => room.attempt(command, options)}
  other={other && { action: other.verb, submit: () => room.attempt(other.command) }}
/>
