<script lang="ts">
  import { page } from '$app/state';
  import { tools } from '$lib/gm/tools.svelte';
  import RealDiceSwitch from '$lib/room/RealDiceSwitch.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Mark, Popover, Switch } from '$lib/ui';
  import { theme } from '$lib/ui/theme.svelte';
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import Eye from '@lucide/svelte/icons/eye';
  import QrCode from '@lucide/svelte/icons/qr-code';
  import SearchIcon from '@lucide/svelte/icons/search';
  import Settings from '@lucide/svelte/icons/settings';
  import Swords from '@lucide/svelte/icons/swords';
  import WifiOff from '@lucide/svelte/icons/wifi-off';
  import { pagesOf } from './pages';

  let { onsearch }: { onsearch: () => void } = $props();

  const room = useRoom();
  const { table } = $derived(room);
  const front = $derived(`/c/${room.id}`);
  const pages = $derived(pagesOf(room));
  const asides = $derived(pages.filter(({ aside }) => aside));
  let showsMore = $state(false);
  const isAt = (href: string) =>
    page.url.pathname === href || (href !== front && page.url.pathname.startsWith(`${href}/`));

  /** The GM may act for anyone, but is only called on for creatures that no player runs. */
  const calledOn = $derived.by(() => {
    const acting = room.card(table.turn?.who);
    const runner = room.card(acting?.leader) ?? acting;
    const hasPlayer = acting?.stand_in ?? acting?.player ?? runner?.stand_in ?? runner?.player;
    return room.isGm && (hasPlayer || page.url.pathname === front) ? undefined : acting;
  });
  const cue = $derived(calledOn && `${calledOn.id} ${table.fight?.round}`);

  $effect(() => {
    if (cue && navigator.userActivation?.hasBeenActive) navigator.vibrate?.([120, 60, 120]);
  });
</script>

<header class={['no-print', { called: calledOn }]}>
  <a class="button quiet icon" href="/" aria-label="Home"><Mark size={30} /></a>
  <span class={['name', { 'laptop-only': calledOn }]}>{room.room.name}</span>
  <nav class="tabs bottom" aria-label="Campaign">
    {#each pages as { label, href, icon: Icon, aside } (href)}
      <a {href} class={{ aside }} aria-current={isAt(href) ? 'page' : undefined}><Icon />{label}</a>
    {/each}
    <Popover
      title="More pages"
      label="More pages"
      class={asides.some(({ href }) => isAt(href)) ? 'more current' : 'more'}
      bind:open={showsMore}
    >
      {#snippet trigger()}<Ellipsis />More{/snippet}
      {#each asides as { label, href, icon: Icon } (href)}
        <a class="button" {href} onclick={() => (showsMore = false)}><Icon />{label}</a>
      {/each}
    </Popover>
  </nav>
  <div class="cue" role="status">
    {#if calledOn}
      <a class="button primary" href={front}><Swords /><span>Your turn: {calledOn.name}</span></a>
    {/if}
  </div>
  {#if room.isGm}
    <button class="quiet" aria-label="Invite" onclick={() => tools.open('invite')}>
      <QrCode /><span class="roomy">Invite</span>
    </button>
  {/if}
  <button class="quiet" aria-label="Search, Ctrl K" onclick={onsearch}>
    <SearchIcon /><span class="roomy">Search <kbd>Ctrl K</kbd></span>
  </button>
  <Popover title="Settings" label="Settings" class="quiet icon">
    {#snippet trigger()}<Settings />{/snippet}
    <p class="small muted">You are here as {room.isGm ? 'the GM' : room.room.me.name}.</p>
    <RealDiceSwitch hint="You roll, and tap in what the dice show." />
    <Switch label="Dark theme" checked={theme.other === 'light'} onchange={theme.toggle} />
  </Popover>

  <!-- These hang over the page, so that their coming and going moves nothing. -->
  <div class="notices" role="status">
    {#if !room.linked}<p class="lost"><WifiOff /> The link to the table is lost. Reconnecting…</p>{/if}
  </div>
</header>

{#if room.viewAs}
  <aside class="callout warn row spread no-print" aria-label="Whose view this is">
    <span><Eye /> This is what {room.seatName(room.viewAs) ?? 'every player'} sees.</span>
    <button onclick={() => room.seeAs(undefined)}>Back to the GM’s view</button>
  </aside>
{/if}

<style>
  header {
    position: sticky;
    top: 0;
    z-index: var(--z-bar);
    display: flex;
    align-items: center;
    gap: var(--space-1);
    height: var(--header);
    padding-inline: var(--space-2);
    border-bottom: var(--hairline);
    background: var(--surface);
  }

  header.called {
    border-color: var(--accent);
    background: var(--accent-wash);
  }

  .name,
  .cue span {
    overflow: hidden;
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  .name {
    font: 600 var(--text-l) / 1.4 var(--serif);
    font-variant-numeric: lining-nums;
  }

  .cue {
    display: flex;
    flex: 1;
    justify-content: center;
    min-width: 0;
  }

  .cue a {
    animation: call 900ms ease-out 3;
  }

  header > button {
    flex: none;
  }

  .notices {
    position: absolute;
    inset: 100% 0 auto;
    display: grid;
    justify-items: center;
    pointer-events: none;
  }

  .lost {
    padding: var(--space-1) var(--space-4);
    border: 1px solid var(--warn);
    border-top: 0;
    border-radius: 0 0 var(--radius-l) var(--radius-l);
    background: var(--warn-wash);
    color: var(--warn);
    font-size: var(--text-s);
    font-weight: 600;
  }

  aside {
    padding-block: var(--space-2);
  }

  @media (max-width: 44.99rem) {
    nav.tabs > .aside {
      display: none;
    }

    nav.tabs > :global(.current) {
      --tone: var(--accent);
      box-shadow: inset 0 2px 0 var(--accent);
    }
  }

  @media (min-width: 45rem) {
    nav.tabs > :global(.more) {
      display: none;
    }

    header {
      padding-inline: var(--space-4);
    }

    nav {
      flex: none;
      align-self: stretch;
      margin-left: var(--space-5);
      box-shadow: none;
    }
  }

  @media (max-width: 69.99rem) {
    .roomy {
      display: none;
    }
  }

  @media (min-width: 45rem) and (max-width: 89.99rem) {
    nav {
      margin-left: var(--space-2);
    }

    nav.tabs > a {
      padding-inline: var(--space-2);
    }

    nav :global(.lucide) {
      display: none;
    }
  }

  @keyframes call {
    from {
      box-shadow: 0 0 0 0 var(--accent);
    }

    to {
      box-shadow: 0 0 0 0.75rem transparent;
    }
  }
</style>
