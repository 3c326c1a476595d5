<!-- What is going on between fights: the GM's guide, the place or the road, and whatever threatens. -->
<script lang="ts">
  import Talk from '$lib/journal/Talk.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import PromptCard from './PromptCard.svelte';

  const room = useRoom();
</script>

<Talk />
{#each room.table.prompts as prompt, index (`${index} ${prompt.title}`)}<PromptCard {prompt} />{/each}
