<!-- An entry's form, beside how it reads. -->
<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';
  import type { Command } from '$lib/api/types';
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import Refusal from '$lib/room/Refusal.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Button, Dialog, toasts } from '$lib/ui';
  import { untrack } from 'svelte';
  import Consequences from './Consequences.svelte';
  import RecordFields from './form/RecordFields.svelte';
  import { setForms, tidied } from './form/values';
  import HandOver from './HandOver.svelte';
  import { applyChange } from './library.svelte';
  import { fetchPreview, followPreview } from './preview.svelte';
  import Slips from './Slips.svelte';
  import TryIt from './TryIt.svelte';
  import type { Change, Fields, Forms, FormSection } from './types';

  interface Props {
    forms: Forms;
    form: FormSection;
    /** With an `id`, saving takes that entry's place. */
    start: Fields;
    onclose: () => void;
  }

  let { forms, form, start, onclose }: Props = $props();

  const room = useRoom();
  const first = untrack(() => start);
  setForms(() => forms);

  let fields = $state.raw(first);
  let busy = $state(false);
  let failure = $state.raw<ApiFailure | null>(null);
  let handOver = $state<{ commands: (id: string) => Command[] }>();

  const name = $derived(String(fields.name ?? '').trim());
  // It can be read and tried before it has a name.
  const entry = $derived({ ...tidied(fields), name: name || 'Unnamed' });
  const change = $derived<Change>({ do: 'save_entry', section: form.id, entry });
  const preview = followPreview(room, () => change);
  const slips = $derived(preview.value?.slips ?? []);
  const why = $derived(
    name ? (slips.length > 0 && !preview.stale ? 'Something in it is wrong' : null) : 'Give it a name',
  );

  async function save() {
    if (busy) return;
    busy = true;
    const saving = change;
    const id = (preview.stale ? await fetchPreview(room, saving) : preview.value)?.subject?.id;
    const commands = (id && handOver?.commands(id)) || [];
    if (commands.length > 0) failure = await room.changePacks(saving);
    else failure = await applyChange(room, saving, `${name} is in the Library.`);
    if (!failure) {
      for (const command of commands) {
        const refusal = await room.attempt(command, { waive: true });
        if (refusal) toasts.error(refusal.message);
      }
      onclose();
    }
    busy = false;
  }
</script>

<!-- Once something is typed, only Cancel throws it away. -->
<Dialog
  open
  full
  title={first.id ? `Change ${String(first.name)}` : `New ${form.name.toLowerCase()}`}
  dismissible={fields === first}
  {onclose}
>
  <div class="halves">
    <RecordFields record={form.id} value={fields} {slips} onchange={(next) => (fields = next)} />
    <div class="stack side">
      <section class="card featured stack tight" aria-label="How it reads" aria-busy={preview.stale}>
        <h3>{entry.name}</h3>
        {#if preview.value?.subject}<EntryDetails entry={preview.value.subject} />{/if}
        <Slips {slips} />
      </section>
      {#if preview.value?.characters.length}<Consequences characters={preview.value.characters} />{/if}
      {#if !first.id}<HandOver section={form.id} bind:this={handOver} />{/if}
      {#if form.trial}<TryIt section={form.id} {entry} />{/if}
      <details class="small">
        <summary>Amounts and formulas</summary>
        <p>{forms.formulas}</p>
      </details>
    </div>
  </div>
  <Refusal {failure} />
  {#snippet footer()}
    <button onclick={onclose}>Cancel</button>
    <Button class="primary" aria-busy={busy} {why} onclick={save}>Save</Button>
  {/snippet}
</Dialog>

<style>
  .halves {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-items: start;
    gap: var(--space-5);
  }

  @media (min-width: 60rem) {
    .halves {
      grid-template-columns: minmax(0, 1fr) 23rem;
    }

    .side {
      position: sticky;
      top: 0;
      max-height: calc(92dvh - 12rem);
      padding: 2px;
      overflow-y: auto;
    }
  }
</style>
