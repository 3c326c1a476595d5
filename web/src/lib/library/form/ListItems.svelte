<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import X from '@lucide/svelte/icons/x';
  import type { Shape } from '../types';
  import AddMenu from './AddMenu.svelte';
  import Compound from './Compound.svelte';
  import PlainInput from './PlainInput.svelte';
  import Remove from './Remove.svelte';
  import { asTable, blankOf, blankRecord, isCompound, optionsOf, useForms } from './values';

  interface Props {
    one: string;
    of: Shape;
    list: unknown[];
    onchange: (list: unknown[]) => void;
  }

  let { one, of, list, onchange }: Props = $props();

  const forms = useForms();
  const adding = $derived(`Add ${/^[aeiou]/.test(one) ? 'an' : 'a'} ${one}`);
  const add = (item: unknown) => onchange([...list, item]);
  const remove = (index: number) => () => onchange(list.toSpliced(index, 1));
  const set = (index: number) => (item: unknown) => onchange(list.with(index, item));

  function labelOf(item: unknown, index: number): string {
    const kind = of.is === 'step' && of.kinds.find(({ value }) => value === asTable(item).do);
    return kind ? kind.label : `${one.charAt(0).toUpperCase()}${one.slice(1)} ${index + 1}`;
  }
</script>

{#if of.is === 'choice'}
  {const options = $derived(optionsOf(forms(), of.menus))}
  <div class="row tight small">
    {#each list as item, index (index)}
      {const name = $derived(options.find(({ value }) => value === item)?.label ?? String(item))}
      <button type="button" aria-label="Remove {name}" onclick={remove(index)}>{name} <X /></button>
    {/each}
    <AddMenu label={adding} {options} onpick={add} />
  </div>
{:else}
  <div class={isCompound(of) || of.is === 'condition' ? 'stack tight' : 'row tight short'}>
    {#each list as item, index (index)}
      {const label = $derived(labelOf(item, index))}
      {#if isCompound(of)}
        <Compound {label} {one} shape={of} value={item} onchange={set(index)} onremove={remove(index)} />
      {:else}
        <div class="item">
          <div class="grow"><PlainInput {label} shape={of} value={item} onchange={set(index)} /></div>
          <Remove what={label} onclick={remove(index)} />
        </div>
      {/if}
    {/each}
    {#if of.is === 'step'}
      <AddMenu
        label={adding}
        options={of.kinds}
        onpick={(kind) => add({ do: kind, ...blankRecord(forms(), `${of.record}.${kind}`) })}
      />
    {:else}
      <button type="button" class="quiet small adds" onclick={() => add(blankOf(forms(), of))}>
        <Plus />
        {adding}
      </button>
    {/if}
  </div>
{/if}

<style>
  .item {
    display: flex;
  }

  .short .item {
    width: 10rem;
  }

  .adds {
    align-self: flex-start;
  }
</style>
