<script lang="ts">
  import { goto } from '$app/navigation';
  import { api, ApiFailure, settle } from '$lib/api/client';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field, Switch } from '$lib/ui';
  import { pageUrl } from './addresses';
  import { WIKI } from './requests';

  let { from, hasSubpages, onclose }: { from: string; hasSubpages: boolean; onclose: () => void } = $props();

  const room = useRoom();
  let to = $derived(from);
  let redirect = $state(true);
  let subpages = $state(true);

  async function submit() {
    const body = { from, to, redirect, subpages: subpages && hasSubpages };
    const answer = await settle(api.POST(`${WIKI}/move`, { params: room.params, body }));
    if (answer instanceof ApiFailure) return answer;
    void goto(pageUrl(room, answer.title));
    return null;
  }
</script>

<FormDialog title="Move {from}" description="Its history goes with it." action="Move it" {submit} {onclose}>
  <Field label="New title"><input required autocomplete="off" bind:value={to} /></Field>
  <Switch label="Leave a redirect" hint="Links to the old title go on working." bind:checked={redirect} />
  {#if hasSubpages}<Switch label="Move its subpages too" bind:checked={subpages} />{/if}
</FormDialog>
