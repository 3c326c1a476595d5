<script lang="ts">
  import type { Card, Command } from '$lib/api/types';
  import { untrack } from 'svelte';
  import EffectFields from '../fields/EffectFields.svelte';
  import WhoField from '../fields/WhoField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { card }: { card?: Card } = $props();

  let who = $state(untrack(() => (card ? [card.id] : [])));
  let fields = $state<EffectFields>();

  function commands(): Command[] {
    const effect = fields?.order();
    return effect ? [{ do: 'add_effect', who, effect }] : [];
  }
</script>

<CommandDialog
  title="Add an effect"
  description="To end one early, tap it on the creature."
  action="Add the effect"
  why={who.length === 0 ? 'Choose who' : null}
  {commands}
>
  <EffectFields bind:this={fields} />
  <WhoField label="Who" bind:chosen={who} />
</CommandDialog>
