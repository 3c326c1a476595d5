<script lang="ts">
  import type { ApiFailure } from '$lib/api/client';
  import type { GameInfo } from '$lib/api/types';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { Field } from '$lib/ui';
  import { untrack } from 'svelte';

  interface Props {
    games: GameInfo[];
    create: (campaign: { name: string; game: GameInfo['id'] }) => Promise<ApiFailure | null>;
    onclose: () => void;
  }

  let { games, create, onclose }: Props = $props();

  let name = $state('');
  let game = $state(untrack(() => games[0]?.id));
</script>

<FormDialog
  title="A new campaign"
  action="Create it"
  submit={async () => (game ? create({ name, game }) : null)}
  {onclose}
>
  <Field label="Name"><input required autocomplete="off" bind:value={name} /></Field>
  <fieldset>
    <legend>Game</legend>
    {#each games as { id, name } (id)}
      <label data-game={id}><input type="radio" name="game" value={id} bind:group={game} /> {name}</label>
    {/each}
  </fieldset>
</FormDialog>
