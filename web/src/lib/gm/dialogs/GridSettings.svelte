<script lang="ts">
  import type { GridView } from '$lib/api/types';
  import { removeBackdrop, saveBackdrop } from '$lib/grid/backdrop';
  import { useRoom } from '$lib/room/room.svelte';
  import { backdropFrom, unreadable } from '$lib/sheet/pictures';
  import { Field } from '$lib/ui';
  import { untrack } from 'svelte';
  import NumberField from '../fields/NumberField.svelte';
  import CommandDialog from './CommandDialog.svelte';

  let { grid }: { grid: GridView } = $props();

  const room = useRoom();
  let width = $state<number | null>(untrack(() => grid.width));
  let height = $state<number | null>(untrack(() => grid.height));
  let trouble = $state<string>();

  const tell = (failure: Error) => (trouble = failure.message);

  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    if (!file) return;
    const picture = await backdropFrom(file).catch(() => undefined);
    input.value = '';
    trouble = picture ? undefined : unreadable(file);
    if (picture) await saveBackdrop(room, picture).catch(tell);
  }
</script>

<CommandDialog
  title="Size and picture"
  description="A square is 5 ft. Ground and tokens stay where they are."
  action="Done"
  commands={() => (width === grid.width && height === grid.height ? [] : [{ do: 'set_grid', on: true, width, height }])}
>
  <div class="grid">
    <NumberField label="Squares across" required bind:value={width} />
    <NumberField label="Squares down" required bind:value={height} />
  </div>
  <Field label="Picture" hint="Players see it at once. It is stretched to fit the grid." error={trouble}>
    <input type="file" accept="image/*" onchange={({ currentTarget }) => upload(currentTarget)} />
  </Field>
  {#if room.backdropUrl}
    <div class="row">
      <img src={room.backdropUrl} alt="What lies under the grid" />
      <button type="button" onclick={() => removeBackdrop(room).catch(tell)}>Remove the picture</button>
    </div>
  {/if}
</CommandDialog>

<style>
  .grid {
    --column: 8rem;
  }

  img {
    max-height: 6rem;
    border: var(--hairline);
    border-radius: var(--radius);
  }
</style>
