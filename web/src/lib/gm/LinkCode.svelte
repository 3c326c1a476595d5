<script lang="ts">
  import { toasts } from '$lib/ui';
  import Copy from '@lucide/svelte/icons/copy';

  /** A link as a code to scan and as text to send. */
  let { label, url, svg }: { label: string; url: string; svg: string } = $props();

  const copy = () =>
    navigator.clipboard.writeText(url).then(
      () => toasts.notice('The link is copied.'),
      () => toasts.error('The browser would not copy it. Select the link and copy it by hand.'),
    );
</script>

<div class="stack tight">
  <img src="data:image/svg+xml,{encodeURIComponent(svg)}" alt="{label}, as a QR code" />
  <div class="row tight nowrap">
    <input
      class="grow small"
      aria-label={label}
      readonly
      value={url}
      onclick={(event) => event.currentTarget.select()}
    />
    {#if isSecureContext}<button class="icon" aria-label="Copy the link" onclick={copy}><Copy /></button>{/if}
  </div>
</div>

<style>
  /* Cameras want dark on white, whatever the theme. */
  img {
    align-self: center;
    width: min(18rem, 100%);
    aspect-ratio: 1;
    border: var(--hairline);
    border-radius: var(--radius-l);
    background: #fff;
  }
</style>
