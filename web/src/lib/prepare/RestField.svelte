<script lang="ts">
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import { useRoom } from '$lib/room/room.svelte';

  interface Props {
    label: string;
    /** The words for no rest. */
    none: string;
    value: string | null | undefined;
    onchange: (rest: string | null) => void;
  }

  let { label, none, value, onchange }: Props = $props();

  const options = useRoom().catalog.rests.map(({ id, name }) => ({ id, name: `Rested: ${name}` }));
</script>

<NamedField {label} {none} {options} bind:value={() => value, (rest) => onchange(rest ?? null)} />
