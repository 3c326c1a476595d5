<script lang="ts">
  import { page } from '$app/state';
  import Frontispiece from '$lib/home/Frontispiece.svelte';
  import { Empty } from '$lib/ui';
  import Signpost from '@lucide/svelte/icons/signpost';

  const missing = $derived(page.status === 404);
</script>

<Frontispiece>
  <Empty
    icon={Signpost}
    title={missing ? 'There is no such page' : 'This page did not load'}
    text={missing ? 'The address may have been cut short.' : 'Check that fablehowl is running, then reload.'}
  >
    <a class="button" href="/" data-sveltekit-reload>Home</a>
  </Empty>
</Frontispiece>
