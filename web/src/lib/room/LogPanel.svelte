<!-- The log over the dice tray. It fills the height it is given. -->
<script lang="ts">
  import DiceRoller from './DiceRoller.svelte';
  import LogBook from './LogBook.svelte';
  import UndoButtons from './UndoButtons.svelte';
</script>

<section class="card">
  <div class="row spread head">
    <h2 class="title">Log</h2>
    <UndoButtons />
  </div>
  <LogBook />
  <div class="foot"><DiceRoller /></div>
</section>

<style>
  section {
    display: flex;
    flex-direction: column;
    height: 100%;
    padding: var(--space-2) var(--space-4) var(--space-1);
  }

  .head {
    min-height: calc(var(--touch) + var(--space-1));
    border-bottom: var(--hairline);
  }

  .title {
    font-size: var(--text-xl);
  }

  .foot {
    padding-top: var(--space-2);
    border-top: var(--hairline);
  }
</style>
