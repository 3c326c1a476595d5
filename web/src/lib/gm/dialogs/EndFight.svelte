<script lang="ts">
  import type { Outcome } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import { Dialog } from '$lib/ui';
  import { tools } from '../tools.svelte';

  const OUTCOMES: [Outcome, string, string][] = [
    ['victory', 'The party wins', 'The foes yield or are finished. All of them count toward the reward.'],
    ['foes_escaped', 'The foes get away', 'Only the beaten ones count toward the reward.'],
    ['escaped', 'The party gets away', 'There is no reward.'],
    ['defeat', 'The party is defeated', 'The heroes bear the cost of losing.'],
    ['called_off', 'Call it off', 'Nobody wins.'],
  ];

  const room = useRoom();

  function end(outcome: Outcome) {
    tools.close();
    void room.send({ do: 'end_fight', outcome });
  }
</script>

<Dialog open title="End the fight" description="It also ends by itself when one side is down." onclose={tools.close}>
  <div class="stack tight">
    {#each OUTCOMES as [outcome, label, text] (outcome)}
      <button class="choice" onclick={() => end(outcome)}><b>{label}</b><small class="muted">{text}</small></button>
    {/each}
  </div>
</Dialog>
