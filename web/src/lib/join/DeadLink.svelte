<script lang="ts">
  import { ApiFailure } from '$lib/api/client';
  import Doorway from './Doorway.svelte';

  interface Props {
    /** Left out when the link has no secret at all. */
    failure?: unknown;
    /** What to do about a link that is no longer good. */
    advice: string;
  }

  let { failure, advice }: Props = $props();

  const refused = $derived(failure instanceof ApiFailure && [400, 401, 403, 404].includes(failure.status));
</script>

{#if failure === undefined || refused}
  <Doorway title={refused ? 'This link no longer works' : 'This link is cut short'}>
    <div class="card stack" role="alert">
      <p>{refused ? 'It was replaced, or part of it was lost on the way.' : 'The part after the # is missing.'}</p>
      <p>{advice}</p>
    </div>
  </Doorway>
{:else}
  <Doorway title="The table did not answer">
    <div class="card stack">
      <p role="alert">{failure instanceof Error ? failure.message : ''}</p>
      <button class="primary" onclick={() => location.reload()}>Try again</button>
    </div>
  </Doorway>
{/if}
