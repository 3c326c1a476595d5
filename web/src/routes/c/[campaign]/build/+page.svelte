<script lang="ts">
  import { page } from '$app/state';
  import Builder from '$lib/builder/Builder.svelte';
  import { Workbench } from '$lib/builder/workbench.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import Empty from '$lib/ui/Empty.svelte';

  const room = useRoom();
  const campaign = room.id;

  const who = $derived(page.url.searchParams.get('who') ?? undefined);
  const level = $derived((room.isGm && Number(page.url.searchParams.get('level'))) || undefined);
</script>

{#await Workbench.open({ campaign, who, level })}
  <p class="page flavour" role="status">Opening the builder…</p>
{:then bench}
  {#key bench}<Builder {bench} />{/key}
{:catch failure}
  <div class="page narrow">
    <Empty title="The builder did not open" text={failure.message}>
      <a class="button primary" href="/c/{campaign}">Back to the table</a>
    </Empty>
  </div>
{/await}
