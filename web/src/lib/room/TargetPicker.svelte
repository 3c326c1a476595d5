<script lang="ts">
  import type { Offer, Targeting } from '$lib/api/types';
  import TargetBoard from '$lib/grid/TargetBoard.svelte';
  import { Button, Dialog, Portrait } from '$lib/ui';
  import type { Snippet } from 'svelte';
  import CardHealth from './CardHealth.svelte';
  import { useRoom } from './room.svelte';

  interface Props {
    offer: Offer;
    targeting: Targeting;
    onpick: (targets: string[]) => void;
    onclose: () => void;
    /** Goes above the targets. */
    children: Snippet;
  }

  let { offer, targeting, onpick, onclose, children }: Props = $props();

  const room = useRoom();
  const { least, most, repeats, candidates } = $derived(targeting);
  let tapped = $state<string[]>([]);
  const picks = $derived(tapped.filter((id) => candidates.some((candidate) => candidate.id === id)).slice(0, most));
  const grid = $derived(offer.range && room.table.grid);

  const request = $derived.by(() => {
    if (most === 1) return 'Choose a target.';
    const count = least === most ? most : least > 1 ? `${least} to ${most}` : `up to ${most}`;
    return `Choose ${count} targets.${repeats ? ' The same one may be chosen again.' : ''}`;
  });

  function tap(id: string) {
    if (!repeats && picks.includes(id)) tapped = picks.filter((each) => each !== id);
    else if (picks.length < most) tapped = [...picks, id];
    if (picks.length === most && (least === most || most === 1)) onpick(picks);
  }

  function pickByNumber(event: KeyboardEvent) {
    const candidate = candidates[Number(event.key) - 1];
    if (candidate && !event.repeat && !event.ctrlKey && !event.metaKey && !event.altKey) tap(candidate.id);
  }
</script>

<svelte:window onkeydown={pickByNumber} />

{#snippet confirm()}
  {#if picks.length > 0}<button onclick={() => (tapped = [])}>Start again</button>{/if}
  {#if !repeats && candidates.length > 1 && candidates.length <= most && picks.length === 0}
    <button onclick={() => (tapped = candidates.map(({ id }) => id))}>Choose all</button>
  {/if}
  <Button
    class="primary"
    why={picks.length < least ? `Choose ${least - picks.length} more` : null}
    onclick={() => onpick(picks)}
  >
    Confirm
  </Button>
{/snippet}

<Dialog
  open
  wide={!!grid}
  title={offer.label}
  description={request}
  {onclose}
  footer={most > 1 || least === 0 ? confirm : undefined}
>
  {#if candidates.length > 1 || !candidates[0]?.hint}
    {#each offer.odds as odds (odds)}<p class="small odds">{odds}</p>{/each}{/if}
  {#if offer.text}<p class="small muted">{offer.text}</p>{/if}
  {@render children()}
  <div class={{ beside: grid }}>
    {#if grid}<TargetBoard {grid} {offer} {candidates} {picks} ontap={tap} />{/if}
    <ul class="stack tight">
      {#each candidates as { id, name, hint }, index (id)}
        {const card = $derived(room.card(id))}
        {const times = $derived(picks.filter((each) => each === id).length)}
        <li>
          <button class="choice" aria-pressed={most > 1 ? times > 0 : undefined} onclick={() => tap(id)}>
            <Portrait {name} src={room.portraitUrl(id)} foe={card?.side === 'foes'} size={40} />
            <span class="grow">
              <b>{name}</b>
              {#if repeats && times > 0}<span class="badge">× {times}</span>{/if}
              {#if hint}<small class="hint muted">{hint}</small>{/if}
            </span>
            {#if card}<CardHealth {card} compact />{/if}
            {#if index < 9}<kbd class="laptop-only" aria-hidden="true">{index + 1}</kbd>{/if}
          </button>
        </li>
      {:else}
        <li class="muted">Nobody can be chosen for this now.</li>
      {/each}
    </ul>
  </div>
</Dialog>

<style>
  .odds {
    color: var(--accent);
    font-weight: 600;
  }

  .choice {
    flex-direction: row;
    align-items: center;
    gap: var(--space-3);
    padding: var(--space-2) var(--space-3);
  }

  .hint {
    display: block;
  }

  @media (min-width: 56rem) {
    .beside {
      display: grid;
      grid-template-columns: minmax(0, 1fr) 22rem;
      align-items: start;
      gap: var(--space-4);
    }
  }
</style>
