<script lang="ts">
  import type { HouseRule } from './types';

  interface Props {
    rule: HouseRule;
    value: unknown;
    unsaved: boolean;
    isDefault: boolean;
    error?: string;
    onchange: (value: unknown) => void;
  }

  let { rule, value, unsaved, isDefault, error, onchange }: Props = $props();

  const id = $props.id();
  const isList = $derived(Array.isArray(rule.default));
  const words = (it: unknown) => (typeof it === 'boolean' ? (it ? 'On' : 'Off') : [it].flat().join(', '));

  /** What is no whole number is sent as it is, for the server to refuse by name. */
  function read(text: string): unknown {
    const number = (part: string) => (/^[+-]?\d{1,15}$/.test(part) ? Number(part) : part);
    const plain = text.replaceAll('−', '-').trim();
    return isList ? (plain.match(/[^\s,;]+/g) ?? []).map(number) : number(plain);
  }

  /** The field is left alone while it says the same, so that "1, " can be typed on. */
  function show(input: HTMLInputElement) {
    if (words(read(input.value)) !== words(value)) input.value = words(value);
  }
</script>

<li>
  <div>
    <div class="row tight">
      <label for={id}><b>{rule.name}</b></label>
      <span class={['badge', { warn: rule.origin === 'house' }]}>
        {rule.origin === 'house' ? 'Our stand-in' : `From the ${rule.origin}`}
      </span>
      {#if unsaved}<span class="badge good">Not yet applied</span>{/if}
    </div>
    <p id="{id}-text" class="small muted">{rule.text}</p>
  </div>
  <div class="value">
    {#if typeof rule.default === 'boolean'}
      <label>
        <input
          {id}
          type="checkbox"
          aria-label={rule.name}
          aria-describedby="{id}-text"
          checked={value === true}
          onchange={({ currentTarget }) => onchange(currentTarget.checked)}
        />
        {words(value)}
      </label>
    {:else}
      <input
        {id}
        class={{ isList }}
        autocomplete="off"
        aria-describedby="{id}-text"
        aria-invalid={!!error}
        oninput={({ currentTarget }) => onchange(read(currentTarget.value))}
        {@attach show}
      />
    {/if}
    {#if error}<p class="small error" role="alert">{error}</p>{/if}
    {#if !isDefault}
      <p class="small muted">
        The default is {words(rule.default)}.
        <button class="inline" aria-label="Go back to it: {rule.name}" onclick={() => onchange(rule.default)}>
          Go back to it
        </button>
      </p>
    {/if}
  </div>
</li>

<style>
  li {
    display: grid;
    align-items: center;
    gap: var(--space-2) var(--space-5);
  }

  input:not([type]) {
    width: 7rem;
  }

  input.isList:not([type]) {
    width: 100%;
  }

  .error {
    color: var(--danger);
    font-weight: 600;
  }

  @media (min-width: 45rem) {
    li {
      grid-template-columns: minmax(0, 1fr) 19rem;
    }
  }
</style>
