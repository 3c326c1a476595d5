<!-- A field that holds one thing. -->
<script lang="ts">
  import type { Shape } from '../types';
  import Choice from './Choice.svelte';
  import { asTable, optionsOf, useForms } from './values';

  interface Props {
    label: string;
    shape: Shape;
    value: unknown;
    optional?: boolean;
    /** What counts while it is empty. */
    otherwise?: unknown;
    onchange: (value: unknown) => void;
  }

  let { label, shape, value, optional = false, otherwise, onchange }: Props = $props();

  const SUBJECTS = {
    '': 'If',
    'not ': 'Unless',
    'target ': 'If the target is',
    'not target ': 'Unless the target is',
  };

  const forms = useForms();
  const text = $derived(String(value ?? ''));
  const none = $derived(optional ? '—' : undefined);
  const placeholder = $derived(typeof otherwise === 'number' ? String(otherwise) : undefined);

  type Typed = { currentTarget: { value: string } };
  const onText = ({ currentTarget }: Typed) => onchange(currentTarget.value);
  /** What is no whole number is sent as it is: a formula, or something for the server to refuse by name. */
  const numberIn = (typed: string) => (/^(0|-?[1-9]\d{0,14})$/.test(typed) ? Number(typed) : typed);
  const onNumber = ({ currentTarget }: Typed) => onchange(numberIn(currentTarget.value));
</script>

{#if shape.is === 'text' && shape.long}
  <textarea aria-label={label} rows="2" value={text} oninput={onText}></textarea>
{:else if shape.is === 'text'}
  <input aria-label={label} autocomplete="off" value={text} oninput={onText} />
{:else if shape.is === 'number' || shape.is === 'formula'}
  <input
    aria-label={label}
    autocomplete="off"
    autocapitalize="off"
    spellcheck="false"
    placeholder={placeholder ?? (shape.is === 'formula' ? 'A number or formula' : undefined)}
    value={text}
    oninput={onNumber}
    onfocus={({ currentTarget }) => currentTarget.select()}
  />
{:else if shape.is === 'choice'}
  <Choice {label} options={optionsOf(forms(), shape.menus)} {value} {none} {onchange} />
{:else if shape.is === 'condition'}
  {const subject = $derived(/^(not )?(target )?/.exec(text.toLowerCase())?.[0] ?? '')}
  {const fact = $derived(text.slice(subject.length))}
  <div class="row tight">
    <select aria-label="Who" value={subject} onchange={({ currentTarget }) => onchange(currentTarget.value + fact)}>
      {#each Object.entries(SUBJECTS) as [prefix, words] (prefix)}<option value={prefix}>{words}</option>{/each}
    </select>
    <Choice
      {label}
      options={optionsOf(forms(), shape.menus)}
      value={fact}
      onchange={(it) => onchange(subject + (it ?? ''))}
    />
  </div>
{:else if shape.is === 'span'}
  {const [unit, count] = $derived(Object.entries(asTable(value))[0] ?? [])}
  <div class="row tight nowrap">
    <Choice
      {label}
      options={[...shape.counts, ...shape.words]}
      value={unit ?? value}
      {none}
      onchange={(word) =>
        onchange(word && shape.counts.some((it) => it.value === word) ? { [word]: count ?? 1 } : word)}
    />
    {#if unit}
      <input
        aria-label="How many {unit}"
        size="4"
        value={String(count ?? '')}
        oninput={({ currentTarget }) => onchange({ [unit]: numberIn(currentTarget.value) })}
      />
    {/if}
  </div>
{/if}

<style>
  textarea {
    min-height: var(--touch);
  }

  .row > :global(select:last-of-type) {
    flex: 1 1 9rem;
  }
</style>
