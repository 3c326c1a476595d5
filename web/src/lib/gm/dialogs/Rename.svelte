<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { Field } from '$lib/ui';
  import { untrack } from 'svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card: Card } = $props();

  let name = $state(untrack(() => card.name));
</script>

<CommandDialog title="Rename {card.name}" action="Rename" commands={() => [{ do: 'rename', who: card.id, name }]}>
  <Field label="Name"><input required autocomplete="off" bind:value={name} /></Field>
</CommandDialog>
