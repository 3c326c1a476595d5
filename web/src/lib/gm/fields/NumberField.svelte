<script lang="ts">
  import { Field } from '$lib/ui';

  interface Props {
    label: string;
    hint?: string;
    /** Nothing while the field is empty. */
    value: number | null;
    min?: number;
    max?: number;
    required?: boolean;
  }

  let { label, hint, value = $bindable(), min = 0, max = 1_000_000_000, required = false }: Props = $props();
</script>

<Field {label} {hint}>
  <input
    type="number"
    inputmode={min < 0 ? undefined : 'numeric'}
    {min}
    {max}
    {required}
    bind:value
    onfocus={({ currentTarget }) => currentTarget.select()}
  />
</Field>
