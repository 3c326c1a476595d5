<script lang="ts">
  import { Dialog } from '$lib/ui';
  import { tools } from '../tools.svelte';

  const KEYS = {
    'In a fight': [
      ['1–9', 'Pick an action, a target or an answer'],
      ['N', 'End the turn'],
      ['I', 'Improvise something else'],
      ['O', 'Reorder the turns'],
    ],
    'Between fights': [
      ['F', 'Set up the fight'],
      ['G', 'Give an award'],
      ['T', 'Take a rest'],
    ],
    'At any time': [
      ['A', 'Add creatures'],
      ['R', 'Ask for a roll'],
      ['W', 'Wound'],
      ['H', 'Heal'],
      ['E', 'Add an effect'],
      ['M', 'Edit the grid, if it is on'],
      ['U', 'Undo'],
      ['Y', 'Redo'],
      ['Ctrl K', 'Search, or roll dice'],
      ['?', 'This list'],
    ],
  };
</script>

<Dialog
  open
  wide
  title="Keyboard shortcuts"
  description="They work on the Table and Fight screens."
  onclose={tools.close}
>
  <div class="grid">
    {#each Object.entries(KEYS) as [title, keys] (title)}
      <section class="stack tight">
        <h3 class="label">{title}</h3>
        <ul class="stack tight">
          {#each keys as [key, does] (key)}<li><kbd>{key}</kbd> {does}</li>{/each}
        </ul>
      </section>
    {/each}
  </div>
</Dialog>
