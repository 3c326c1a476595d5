<!-- Shows what a change would do, or what is wrong with it, before it is made. -->
<script lang="ts" module>
  import type { Change } from './types';

  export interface Proposal {
    title: string;
    /** The words on its button. */
    action: string;
    change: Change;
  }
</script>

<script lang="ts">
  import EntryDetails from '$lib/room/EntryDetails.svelte';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Consequences from './Consequences.svelte';
  import { applyChange, counted } from './library.svelte';
  import { followPreview } from './preview.svelte';
  import Slips from './Slips.svelte';
  import type { EntryFate } from './types';

  let { proposal, onclose, ondone }: { proposal: Proposal; onclose: () => void; ondone?: () => void } = $props();

  const FATES: [EntryFate, string][] = [
    ['added', 'New'],
    ['changed', 'Changed'],
    ['kept', 'Kept for whoever has them'],
    ['removed', 'Removed'],
  ];
  const FEW = 6;

  const room = useRoom();
  const preview = followPreview(room, () => proposal.change);
  const why = $derived.by(() => {
    if (!preview.value) return 'Working out what it does';
    if (preview.value.slips.length > 0) return 'Put that right first';
    return preview.value.lines.length === 0 ? 'It changes nothing' : null;
  });

  async function submit() {
    const failure = await applyChange(room, proposal.change, preview.value?.lines[0] ?? 'Done.');
    if (!failure) ondone?.();
    return failure;
  }
</script>

<FormDialog
  title={proposal.title}
  description="Nothing has changed yet. Once it has, you can undo it or roll it back."
  wide
  action={proposal.action}
  {why}
  {submit}
  {onclose}
>
  {#if !preview.value}
    <p class="flavour" role="status">Working out what it does…</p>
  {:else if preview.value.slips.length > 0}
    <Slips slips={preview.value.slips} />
  {:else if preview.value.lines.length === 0}
    <p role="status">The campaign is already just as this would leave it.</p>
  {:else}
    {const { lines, entries, characters } = $derived(preview.value)}
    <div class="callout" role="status">
      {#each lines as line, index (index)}<p>{line}</p>{/each}
    </div>
    <Consequences {characters} />
    {#each FATES as [fate, title] (fate)}
      {const fated = $derived(entries.filter((entry) => entry.fate === fate))}
      {#if fated.length > 0}
        <details open={entries.length <= FEW}>
          <summary>{title}: {counted(fated.length, 'entry', 'entries')}</summary>
          <ul class="grid">
            {#each fated as { name, card }, index (index)}
              <li class="stack tight">
                <h4>{name}</h4>
                {#if card}<EntryDetails entry={card} />{/if}
              </li>
            {/each}
          </ul>
        </details>
      {/if}
    {/each}
  {/if}
</FormDialog>
