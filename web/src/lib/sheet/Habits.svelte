<script lang="ts">
  import type { HabitSetting } from '$lib/api/types';
  import { useRoom } from '$lib/room/room.svelte';
  import Field from '$lib/ui/Field.svelte';

  let { who, habits }: { who: string; habits: HabitSetting[] } = $props();

  const room = useRoom();

  async function choose(select: HTMLSelectElement, { habit, answer }: HabitSetting) {
    if (!(await room.setHabit(who, habit.id, select.value))) select.value = answer;
  }
</script>

<section class="stack tight" aria-label="Standing answers">
  <h2 class="ruled">Standing answers</h2>
  <p class="muted small">Answer these once, and a fight never waits for you.</p>
  <div class="grid">
    {#each habits as setting (setting.habit.id)}
      {const answer = $derived(setting.answer)}
      <Field label={setting.habit.name}>
        <select value={answer} onchange={({ currentTarget }) => choose(currentTarget, setting)}>
          {#each setting.habit.options as { id, name } (id)}<option value={id}>{name}</option>{/each}
        </select>
      </Field>
    {/each}
  </div>
</section>

<style>
  h2 {
    font-size: var(--text-l);
  }

  .grid {
    --column: 14rem;
  }
</style>
