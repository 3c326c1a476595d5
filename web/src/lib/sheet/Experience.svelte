<script lang="ts">
  import type { Progress } from '$lib/api/types';

  let { progress }: { progress: Progress } = $props();

  const { experience, from, next } = $derived(progress);
  const share = $derived(next == null ? 1 : Math.min(Math.max((experience - from) / (next - from), 0), 1));
  const words = $derived(experience.toLocaleString('en') + (next == null ? '' : ` / ${next.toLocaleString('en')}`));
</script>

<div class="row spread">
  <span class="label">Experience</span>
  <span class="small muted">{words}</span>
</div>
<div class="track" role="meter" aria-label="Experience" aria-valuenow={Math.round(share * 100)} aria-valuetext={words}>
  <div style:width="{share * 100}%"></div>
</div>

<style>
  .track {
    height: 4px;
    border-radius: 2px;
    background: var(--rule);
  }

  .track div {
    height: 100%;
    border-radius: inherit;
    background: var(--accent);
  }
</style>
