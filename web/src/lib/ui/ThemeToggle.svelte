<script lang="ts">
  import Moon from '@lucide/svelte/icons/moon';
  import Sun from '@lucide/svelte/icons/sun';
  import { theme } from './theme.svelte';
</script>

<button type="button" class="quiet icon" aria-label="Switch to the {theme.other} theme" onclick={theme.toggle}>
  {#if theme.other === 'light'}<Sun />{:else}<Moon />{/if}
</button>
