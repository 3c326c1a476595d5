<script lang="ts">
  interface Props {
    name: string;
    src?: string | null;
    /** In pixels. */
    size?: number;
    foe?: boolean;
  }

  let { name, src, size = 44, foe = false }: Props = $props();

  // A number stays whole, so that Goblin 1 and Goblin 12 can be told apart.
  const initials = $derived.by(() => {
    const starts = name.split(/\s+/).flatMap((word) => word.match(/\p{N}+|\p{L}\p{M}*/u)?.[0] ?? []);
    const [first = '', ...rest] = starts;
    return (first + (rest.at(-1) ?? '')).toUpperCase() || '?';
  });
</script>

<!-- Decoration: the name is always written beside it. -->
<span class={['portrait', { foe }]} style:--size="{size}px" aria-hidden="true">
  {#if src}<img {src} alt="" />{:else}{initials}{/if}
</span>

<style>
  .portrait {
    --tone: var(--accent);
    display: inline-grid;
    flex: none;
    place-items: center;
    width: var(--size);
    height: var(--size);
    overflow: hidden;
    border: 1px solid var(--tone);
    border-radius: 50%;
    background: var(--accent-wash);
    box-shadow: inset 0 0 0 2px var(--surface);
    color: var(--tone);
    font: 600 calc(var(--size) * 0.4) / 1 var(--serif);
    font-variant-numeric: lining-nums;
    white-space: nowrap;
  }

  .foe {
    --tone: var(--danger);
    border-radius: 22%;
    background: var(--danger-wash);
  }

  img {
    width: 100%;
    aspect-ratio: 1;
    object-fit: cover;
  }
</style>
