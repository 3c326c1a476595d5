<script lang="ts">
  import X from '@lucide/svelte/icons/x';

  let { what, onclick }: { what: string; onclick: () => void } = $props();
</script>

<button type="button" class="quiet icon" aria-label="Remove {what}" title="Remove" {onclick}><X /></button>
