<script lang="ts">
  import type { Command, Named, QuestView } from '$lib/api/types';
  import NamedField from '$lib/gm/fields/NamedField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Menu } from '$lib/ui';
  import Mentions from '$lib/wiki/Mentions.svelte';
  import Square from '@lucide/svelte/icons/square';
  import SquareCheck from '@lucide/svelte/icons/square-check';
  import Arcanum from './Arcanum.svelte';

  /** `deck` is the cards that are not out. */
  let { quest, deck, onedit }: { quest: QuestView; deck: Named[]; onedit: () => void } = $props();

  const room = useRoom();
  const { id, title, text, state: standing, objectives, card, order } = $derived(quest);
  let real = $state<string | null>();

  const send = (command: Command) => () => void room.send(command);
  const chores = $derived([
    { label: 'Change it…', onselect: onedit },
    ...(standing === 'open'
      ? [{ label: 'It has failed', onselect: send({ do: 'end_quest', quest: id, done: false }) }]
      : []),
    { label: 'Remove it', danger: true, onselect: send({ do: 'remove_quest', quest: id }) },
  ]);
</script>

<article class={['card stack tight', { featured: standing === 'open' }]} aria-label={title}>
  <div class="row nowrap">
    <div class="grow">
      <p class="label">{quest.caption}</p>
      <h2>{title}</h2>
    </div>
    {#if room.isGm}<Menu label="Actions for {title}" items={chores} />{/if}
  </div>
  {#if quest.warnings.length > 0}
    <p class="row tight">
      {#each quest.warnings as warning (warning)}<span class="badge warn">{warning}</span>{/each}
    </p>
  {/if}
  {#if text}<p class="lines">{text}</p>{/if}
  <ul>
    {#each objectives as { text, done, secret }, index (index)}
      <li class="row tight">
        {#if room.isGm && standing === 'open'}
          <button
            class="quiet objective"
            aria-pressed={done}
            onclick={send({ do: 'mark_objective', quest: id, index, done: !done })}
          >
            {#if done}<SquareCheck />{:else}<Square />{/if}{text}
          </button>
        {:else}
          <span class="row tight nowrap">
            {#if done}<SquareCheck /><span class="sr-only">Done:</span>{:else}<Square />{/if}{text}
          </span>
        {/if}
        {#if secret}<span class="badge warn">Secret until done</span>{/if}
      </li>
    {/each}
  </ul>
  {#if quest.facts.length > 0}<p class="small"><b>{quest.facts.join(' · ')}</b></p>{/if}
  {#if order?.notes}<p class="callout warn small lines"><b>For you alone:</b> {order.notes}</p>{/if}
  <Mentions kind="Quest" name={title} />
  {#if card}<Arcanum {card} />{/if}

  {#if room.isGm && standing === 'planned'}
    {#if quest.takes_a_card}
      <NamedField label="Its card" options={deck} none="Draw one for me" bind:value={real} />
    {/if}
    <div class="row">
      <button
        class="primary"
        onclick={send({ do: 'start_quest', quest: id, draw: quest.takes_a_card && !real, card: real })}
      >
        Start it
      </button>
      {#if quest.takes_a_card}<button onclick={send({ do: 'start_quest', quest: id })}>Start with no card</button>{/if}
    </div>
  {:else if room.isGm && standing === 'open'}
    <div class="row"><button onclick={send({ do: 'end_quest', quest: id, done: true })}>It is done</button></div>
  {/if}
</article>

<style>
  ul {
    padding: 0;
    list-style: none;
  }

  .objective {
    --tone: var(--ink);
    justify-content: start;
    font-weight: 400;
    text-align: left;
  }

  li :global(svg) {
    flex: none;
  }
</style>
