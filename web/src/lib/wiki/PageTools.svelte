<script lang="ts">
  import { goto } from '$app/navigation';
  import { api, ApiFailure, settle } from '$lib/api/client';
  import type { WikiPage } from '$lib/api/types';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Menu, toasts, type MenuItem } from '$lib/ui';
  import Pencil from '@lucide/svelte/icons/pencil';
  import AddPicture from './AddPicture.svelte';
  import { wikiUrl } from './addresses';
  import MovePage from './MovePage.svelte';
  import { WIKI } from './requests';

  let { page }: { page: WikiPage } = $props();

  const room = useRoom();
  const { title, secret } = $derived(page);
  const exists = $derived(page.text != null);
  let open = $state<'move' | 'delete' | 'picture'>();

  const link = (label: string, href: string): MenuItem => ({ label, onselect: () => void goto(href) });
  const gmItems = $derived<MenuItem[]>([
    { label: secret ? 'Reveal the page' : 'Make the page secret', onselect: toggleSecrecy },
    { label: 'Move…', onselect: () => (open = 'move') },
    { label: 'Delete…', danger: true, onselect: () => (open = 'delete') },
  ]);
  const items = $derived([
    ...(page.revision ? [link('History', wikiUrl(room, '/history', { page: title }))] : []),
    link('What links here', wikiUrl(room, '/list', { kind: 'backlinks', of: title })),
    ...(room.isGm && exists ? gmItems : []),
  ]);

  async function toggleSecrecy() {
    const answer = await settle(api.PUT(`${WIKI}/secrecy`, { params: room.params, body: { title, secret: !secret } }));
    if (answer instanceof ApiFailure) toasts.error(answer.message);
  }

  async function remove() {
    const answer = await settle(api.DELETE(`${WIKI}/page`, { params: { ...room.params, query: { title } } }));
    return answer instanceof ApiFailure ? answer : null;
  }

  const onclose = () => (open = undefined);
</script>

<div class="row tight nowrap no-print">
  {#if page.is_file && room.isGm}
    <button onclick={() => (open = 'picture')}>{page.picture ? 'Replace' : 'Add'} the picture</button>
  {/if}
  {#if !room.viewAs && (exists || !page.is_file)}
    <a class={['button', { primary: !exists }]} href={wikiUrl(room, '/edit', { page: title })}>
      <Pencil />{exists ? 'Edit' : 'Write it'}
    </a>
  {/if}
  <Menu label="Actions for {title}" {items} />
</div>

{#if open === 'move'}
  <MovePage from={title} hasSubpages={page.subpages.length > 0} {onclose} />
{:else if open === 'picture'}
  <AddPicture {title} {onclose} />
{:else if open === 'delete'}
  <FormDialog title="Delete {title}?" action="Delete it for good" submit={remove} {onclose}>
    <p>Its history goes too, and undo does not bring it back. To take it from the players, make it secret instead.</p>
  </FormDialog>
{/if}
