<!-- A value for each of several keys: things from a menu or, with no menu, whole numbers. -->
<script lang="ts">
  import type { Fields, Shape } from '../types';
  import AddMenu from './AddMenu.svelte';
  import Compound from './Compound.svelte';
  import PlainInput from './PlainInput.svelte';
  import Remove from './Remove.svelte';
  import { blankOf, isCompound, optionsOf, useForms, without } from './values';

  interface Props {
    one: string;
    keys: string[];
    of: Shape;
    table: Fields;
    onchange: (table: Fields) => void;
  }

  let { one, keys, of, table, onchange }: Props = $props();

  const MOST_NUMBERED = 30;

  const forms = useForms();
  const numbered = (_: unknown, index: number) => ({ value: `${index + 1}`, label: `At ${one} ${index + 1}` });
  const options = $derived(
    keys.length > 0 ? optionsOf(forms(), keys) : Array.from({ length: MOST_NUMBERED }, numbered),
  );
  const set = (key: string) => (value: unknown) => onchange({ ...table, [key]: value });
</script>

{#each Object.entries(table) as [key, value] (key)}
  {const label = $derived(options.find((option) => option.value === key)?.label ?? key)}
  {const onremove = () => onchange(without(table, key))}
  {#if isCompound(of)}
    <Compound {label} one="choice" shape={of} {value} onchange={set(key)} {onremove} />
  {:else}
    <div class="row tight nowrap">
      <span class="grow">{label}</span>
      <PlainInput {label} shape={of} {value} onchange={set(key)} />
      <Remove what={label} onclick={onremove} />
    </div>
  {/if}
{/each}
<AddMenu
  label="Add a {one}"
  options={options.filter(({ value }) => !(value in table))}
  onpick={(key) => set(key)(blankOf(forms(), of))}
/>
