<script lang="ts">
  import type { Card, Progress } from '$lib/api/types';
  import CreatureMenu from '$lib/gm/CreatureMenu.svelte';
  import Pools from '$lib/pools/Pools.svelte';
  import CardEffects from '$lib/room/CardEffects.svelte';
  import CardHealth from '$lib/room/CardHealth.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field, Menu, Portrait, toasts, type MenuItem } from '$lib/ui';
  import Camera from '@lucide/svelte/icons/camera';
  import ChevronsUp from '@lucide/svelte/icons/chevrons-up';
  import ImageOff from '@lucide/svelte/icons/image-off';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Printer from '@lucide/svelte/icons/printer';
  import CommandDialog from './CommandDialog.svelte';
  import Experience from './Experience.svelte';
  import { portraitFrom, unreadable } from './pictures';
  import { removePortrait, savePortrait } from './requests';

  let { card, progress, runs }: { card: Card; progress?: Progress | null; runs: boolean } = $props();

  const room = useRoom();
  const portrait = $derived(room.portraitUrl(card.id));
  const player = $derived(room.seatName(card.stand_in ?? card.player));

  let chooser = $state<HTMLInputElement>();
  let renaming = $state(false);
  let newName = $state('');

  const tell = (failure: Error) => toasts.error(failure.message);

  const items = $derived<MenuItem[]>([
    { label: 'Rename', icon: Pencil, onselect: () => ([newName, renaming] = [card.name, true]) },
    { label: 'Choose a portrait', icon: Camera, onselect: () => chooser?.click() },
    ...(portrait
      ? [{ label: 'Remove the portrait', icon: ImageOff, onselect: () => removePortrait(room, card.id).catch(tell) }]
      : []),
  ]);

  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.value = '';
    if (!file) return;
    const picture = await portraitFrom(file).catch(() => undefined);
    if (picture) await savePortrait(room, card.id, picture).catch(tell);
    else toasts.error(unreadable(file));
  }
</script>

<header class="card featured">
  <div class="who row nowrap">
    <Portrait name={card.name} src={portrait} size={76} foe={card.side === 'foes'} />
    <div class="grow">
      <h1>{card.name}</h1>
      <p class="muted small">
        {card.facts.summary}{#if player}<span class="laptop-only">&nbsp;· Played by {player}</span>{/if}
        {#if card.presence !== 'present'}
          <span class="badge warn">{card.presence === 'away' ? 'Away' : 'Retired'}</span>
        {/if}
      </p>
    </div>
  </div>
  <div class="tools">
    <button class="quiet icon" aria-label="Print" onclick={() => print()}><Printer /></button>
    {#if runs}
      <Menu label="Name and portrait" class="quiet icon" {items}>{#snippet trigger()}<Pencil />{/snippet}</Menu>
      <input
        hidden
        type="file"
        accept="image/*"
        aria-label="Portrait"
        bind:this={chooser}
        onchange={({ currentTarget }) => upload(currentTarget)}
      />
    {/if}
    {#if room.isGm}<CreatureMenu {card} />{/if}
  </div>
  <div class="health stack tight">
    <CardHealth {card} />
    <CardEffects {card} />
    <Pools pools={card.facts.pools} explained />
  </div>
  {#if progress}<div class="growth"><Experience {progress} /></div>{/if}
  {#if runs && card.facts.unspent}
    <div class="unspent row spread nowrap">
      <p class="small"><span class="label">To spend</span><br />{card.facts.unspent}</p>
      <a class="button primary" href="/c/{room.id}/build?who={card.id}"><ChevronsUp /> Level up</a>
    </div>
  {/if}
</header>

{#if renaming}
  <CommandDialog
    title="Rename {card.name}"
    verb="Rename"
    command={{ do: 'rename', who: card.id, name: newName }}
    onclose={() => (renaming = false)}
  >
    <Field label="Name"><input bind:value={newName} autocomplete="off" /></Field>
  </CommandDialog>
{/if}

<style>
  header {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    gap: var(--space-3) var(--space-2);
    align-items: center;
  }

  h1 {
    font-size: clamp(var(--text-xl), 3.2vw, 2.75rem);
    overflow-wrap: anywhere;
  }

  .who,
  .health,
  .unspent {
    grid-column: 1 / -1;
  }

  .tools {
    display: flex;
    grid-area: 3 / 2;
    margin: calc(-1 * var(--space-2));
    margin-left: 0;
  }

  .unspent {
    padding-top: var(--space-3);
    border-top: var(--hairline);
    line-height: 1.25;
  }

  .unspent a {
    flex: none;
  }

  @media (min-width: 62rem) {
    header {
      grid-template-columns: minmax(0, 1fr) minmax(0, 1fr) auto;
      gap: var(--space-3) var(--space-5);
    }

    .who {
      grid-area: 1 / 1 / 3 / 2;
      gap: var(--space-4);
    }

    .health {
      grid-area: 1 / 2;
    }

    .growth {
      grid-area: 2 / 2;
    }

    .tools {
      grid-area: 1 / 3;
      align-self: start;
    }
  }
</style>
