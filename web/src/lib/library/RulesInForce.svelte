<!-- The house rules, for a player to read. -->
<script lang="ts">
  import { useRoom } from '$lib/room/room.svelte';
  import { finder } from '$lib/search/match';
  import { Field } from '$lib/ui';

  const room = useRoom();
  const settings = $derived(room.catalog.entries.filter(({ kind }) => kind === 'setting'));
  const find = $derived(finder(settings, ({ name, text }) => [name, text]));
  let query = $state('');
</script>

<Field label="Search the house rules"><input type="search" autocomplete="off" bind:value={query} /></Field>
<ul class="list">
  {#each find(query) as { id, name, text, facts } (id)}
    <li>
      <p class="row spread"><b>{name}</b> <b>{facts.join(' ')}</b></p>
      <p class="small muted">{text}</p>
    </li>
  {:else}
    <li class="muted">No house rule matches.</li>
  {/each}
</ul>
