<script lang="ts">
  import { goto } from '$app/navigation';
  import type { ApiFailure } from '$lib/api/client';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Field } from '$lib/ui';
  import { wikiUrl } from './addresses';
  import { fetchPage } from './requests';

  let { onclose }: { onclose: () => void } = $props();

  const room = useRoom();
  let title = $state('');

  const submit = () =>
    fetchPage(room, title, false).then(
      (page) => goto(wikiUrl(room, '/edit', { page: page.title })).then(() => null),
      (failure: ApiFailure) => failure,
    );
</script>

<FormDialog title="New page" action="Write it" {submit} {onclose}>
  <Field label="Title" hint="“Tollwick/Inns” is a subpage, and “Template:Inn” a template.">
    <input required autocomplete="off" bind:value={title} />
  </Field>
</FormDialog>
