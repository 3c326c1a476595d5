<script lang="ts">
  import type { Card } from '$lib/api/types';
  import { Field, Switch } from '$lib/ui';
  import { untrack } from 'svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card: Card } = $props();

  const before = untrack(() => card.veil);
  let veil = $state({ hidden: !!before?.hidden, numbers: !!before?.numbers, alias: before?.alias ?? '' });
</script>

<CommandDialog
  title="What players know of {card.name}"
  action="Save"
  commands={() => [{ do: 'set_veil', who: card.id, veil }]}
>
  <Switch label="Hide it altogether" hint="Players do not know that it is there." bind:checked={veil.hidden} />
  <Switch
    label="Hide its numbers"
    hint="They see how hurt it looks, and none of its dice."
    bind:checked={veil.numbers}
  />
  <Field label="Players see it as" hint="Leave this empty to show its own name.">
    <input placeholder="A hooded figure" autocomplete="off" bind:value={veil.alias} />
  </Field>
</CommandDialog>
