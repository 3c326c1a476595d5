<script lang="ts">
  import type { Side } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field, Stepper } from '$lib/ui';
  import NamedField from '../fields/NamedField.svelte';
  import OneOf from '../fields/OneOf.svelte';
  import { SIDES } from '../fields/sides';
  import CommandDialog from './CommandDialog.svelte';

  const room = useRoom();
  const roles = room.catalog.entries
    .filter((entry) => entry.kind === 'hero')
    .map(({ id, name, caption }) => ({ id, name: caption || name }));
  let name = $state('');
  let role = $state(roles[0]?.id);
  let level = $state(room.table.party_level);
  let side = $state<Side>('bystanders');
</script>

<CommandDialog
  title="Make an NPC"
  description="A name, a level and a role give them a whole sheet."
  action="Make them"
  commands={() => (role ? [{ do: 'add_npc', name, role, level, side }] : [])}
>
  <Field label="Name"><input required autocomplete="off" bind:value={name} /></Field>
  <NamedField label="Role" options={roles} bind:value={role} />
  <Field label="Level"><Stepper label="Level" min={1} max={room.catalog.top_level} bind:value={level} /></Field>
  <OneOf label="Side" options={SIDES} bind:value={side} />
</CommandDialog>
