<script lang="ts">
  import { Field } from '$lib/ui';

  interface Props {
    label: string;
    hint?: string;
    options: { id: string; name: string }[];
    value: string | null | undefined;
    /** The words for choosing nothing, where that is allowed. */
    none?: string;
  }

  let { label, hint, options, value = $bindable(), none }: Props = $props();
</script>

<Field {label} {hint}>
  <select required={!none} bind:value={() => value ?? '', (id) => (value = id || undefined)}>
    {#if none || !value}<option value="">{none ?? 'Choose…'}</option>{/if}
    {#each options as { id, name } (id)}<option value={id}>{name}</option>{/each}
  </select>
</Field>
