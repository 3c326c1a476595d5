<script lang="ts">
  import Toolbar from '$lib/gm/Toolbar.svelte';
  import Roster from '$lib/party/Roster.svelte';
  import ClockAndPurse from '$lib/room/ClockAndPurse.svelte';
  import PageTitle from '$lib/room/PageTitle.svelte';
  import { useRoom } from '$lib/room/room.svelte';

  const room = useRoom();
</script>

<PageTitle title="Party" />

<div class="page stack">
  <div class="row spread">
    <h1>Who is here</h1>
    <ClockAndPurse />
  </div>
  {#if room.isGm}<Toolbar />{/if}
  <Roster />
  {#if room.heroes.length > 0}<p><a class="button quiet" href="/c/{room.id}/pick">Play another hero too</a></p>{/if}
</div>
