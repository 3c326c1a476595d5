<!-- A ready-made hero to read about and take. It is open for as long as it is mounted. -->
<script lang="ts">
  import { goto } from '$app/navigation';
  import type { EntryCard } from '$lib/api/types';
  import { recruit } from '$lib/builder/recruit';
  import { useRoom } from '$lib/room/room.svelte';
  import EntryText from '$lib/sheet/EntryText.svelte';
  import { Dialog, Field } from '$lib/ui';

  interface Props {
    entry: EntryCard;
    /** Only the GM gives one. */
    level?: number;
    onclose: () => void;
  }

  let { entry, level, onclose }: Props = $props();

  const room = useRoom();
  let name = $state('');
  let refusal = $state<string>();
  let busy = false;

  async function take() {
    if (busy) return;
    busy = true;
    const { failure, id } = await recruit(room, { ready_made: entry.id, name: name.trim() || undefined, level });
    refusal = failure?.message;
    if (!failure) await goto(id ? `/c/${room.id}/sheet/${id}` : `/c/${room.id}`);
    busy = false;
  }
</script>

<Dialog
  open
  title={entry.name}
  description="{entry.caption} · Level {level ?? room.table.party_level}"
  {onclose}
  onsubmit={take}
>
  <EntryText {entry} />
  <Field label="A name of your own, if you like" error={refusal}>
    <input bind:value={name} placeholder={entry.name} autocomplete="off" />
  </Field>
  {#snippet footer()}
    <button class="primary">{room.isGm ? 'Add to the party' : 'Play this hero'}</button>
  {/snippet}
</Dialog>
