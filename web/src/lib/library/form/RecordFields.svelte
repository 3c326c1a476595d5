<!-- The fields of an entry or of a table within one. Those that are seldom needed are added from a menu. -->
<script lang="ts">
  import { Field, Switch } from '$lib/ui';
  import Plus from '@lucide/svelte/icons/plus';
  import { tick } from 'svelte';
  import type { Fields, FormField, Slip } from '../types';
  import AddMenu from './AddMenu.svelte';
  import Compound from './Compound.svelte';
  import PlainInput from './PlainInput.svelte';
  import Remove from './Remove.svelte';
  import { blankOf, isCompound, startOf, useForms, without } from './values';

  interface Props {
    record: string;
    value: Fields;
    slips?: Slip[];
    onchange: (value: Fields) => void;
  }

  let { record, value, slips = [], onchange }: Props = $props();

  const forms = useForms();
  const id = $props.id();
  const all = $derived(forms().records[record] ?? []);
  const belongs = ({ when }: FormField, among: Fields) => !when || when.is.includes(String(among[when.key]));
  const isOnShow = (field: FormField) =>
    value[field.key] !== undefined ||
    field.required ||
    (field.shown && !isCompound(field.shape) && belongs(field, value));
  const onShow = $derived(all.filter(isOnShow));
  const absent = $derived(all.filter((field) => !isOnShow(field) && belongs(field, value)));

  /** Making a sword a potion takes its weapon away, and making it a sword again brings one. */
  function set(key: string, held: unknown) {
    let next = { ...value, [key]: held };
    for (const field of all.filter((it) => it.when?.key === key && belongs(it, next) !== belongs(it, value))) {
      if (!belongs(field, next)) next = without(next, field.key);
      else if (field.start !== null) next = { [field.key]: field.start, ...next };
    }
    onchange(next);
  }

  async function add(key: string) {
    const field = all.find((each) => each.key === key);
    if (!field) return;
    const { shape } = field;
    // A list of tables is of no use without its first.
    const opens = shape.is === 'list' && !['choice', 'step'].includes(shape.of.is) && field.start === null;
    set(key, opens ? [blankOf(forms(), shape.of)] : startOf(forms(), field));
    await tick();
    document.getElementById(`${id}-${key}`)?.querySelector<HTMLElement>('input, select, textarea')?.focus();
  }
</script>

<div class="fields">
  {#each onShow as field (field.key)}
    {const { key, label, hint, shape } = $derived(field)}
    {const error = $derived(slips.find((slip) => slip.field === key)?.message)}
    {const onremove = $derived(field.required ? undefined : () => onchange(without(value, key)))}
    <div id="{id}-{key}" class={['cell', { whole: isCompound(shape) || (shape.is === 'text' && shape.long) }]}>
      {#if isCompound(shape)}
        <Compound
          {label}
          {hint}
          one={field.one}
          {shape}
          value={value[key]}
          {error}
          onchange={(it) => set(key, it)}
          {onremove}
        />
      {:else}
        <div class="grow">
          {#if shape.is === 'switch'}
            <Switch {label} {hint} checked={(value[key] ?? field.default) === true} onchange={(on) => set(key, on)} />
          {:else}
            <Field {label} {hint} {error}>
              <PlainInput
                {label}
                {shape}
                value={value[key]}
                optional={!field.required}
                otherwise={field.default}
                onchange={(it) => set(key, it)}
              />
            </Field>
          {/if}
        </div>
        {#if onremove && !field.shown && shape.is !== 'switch'}
          <span class="beside"><Remove what={label} onclick={onremove} /></span>
        {/if}
      {/if}
    </div>
  {/each}
  {#if absent.length > 0}
    <div class="row tight small whole">
      {#each absent.filter(({ shown }) => shown) as { key, label } (key)}
        <button type="button" class="adds" onclick={() => add(key)}><Plus /> {label}</button>
      {/each}
      <AddMenu
        label="Add something else"
        options={absent.filter(({ shown }) => !shown).map(({ key, label }) => ({ value: key, label }))}
        onpick={add}
      />
    </div>
  {/if}
</div>

<style>
  .fields {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(11rem, 47%), 1fr));
    align-items: start;
    gap: var(--space-3);
  }

  .cell {
    display: flex;
    min-width: 0;
  }

  .whole {
    grid-column: 1 / -1;
  }

  .beside {
    padding-top: 1.35rem;
  }

  .adds {
    --tone: var(--accent);
    padding-inline: var(--space-3);
    border-style: dashed;
  }
</style>
