<script lang="ts">
  import { page } from '$app/state';
  import { useBook } from '$lib/prepare/book.svelte';
  import EncounterPage from '$lib/prepare/EncounterPage.svelte';
  import { Empty } from '$lib/ui';

  const book = useBook();
  const id = $derived(page.params.encounter ?? '');
  const plan = $derived(book.plan(id));
</script>

{#if plan}
  {#key id}<EncounterPage {id} {plan} />{/key}
{:else}
  <div class="page narrow">
    <Empty title="There is no such encounter" text="It may have been deleted.">
      <a class="button primary" href={book.href}>All encounters</a>
    </Empty>
  </div>
{/if}
