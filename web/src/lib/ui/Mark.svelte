<script lang="ts">
  /** In pixels. */
  let { size = 32 }: { size?: number } = $props();
</script>

<!-- A howling wolf in the outline of a d20. static/favicon.svg holds the same drawing. -->
<svg viewBox="0 0 64 64" width={size} height={size} aria-hidden="true">
  <path
    d="M32 2 58 17v30L32 62 6 47V17z"
    fill="var(--accent)"
    stroke="var(--accent)"
    stroke-width="3"
    stroke-linejoin="round"
  />
  <path
    d="M15 50 19.5 40.5l-5 .5 6-8.5L12 27l12.5-2.5 6-6 3.5-1 7-7.5 3.5 3-5.5 11 8.5-6 1 3-5 9 1 7.5 3.5 8.5-3.5-1.5.5 7.5L32 59.5z"
    fill="var(--on-accent)"
  />
  <path d="m28.5 25 4.5-3.5-1 3.5z" fill="var(--accent)" />
</svg>
