<script lang="ts" generics="Imported">
  import { ApiFailure } from '$lib/api/client';
  import { toasts } from '$lib/ui/toasts.svelte';
  import Upload from '@lucide/svelte/icons/upload';

  interface Props {
    label: string;
    send: (file: File) => Promise<Imported | ApiFailure>;
    onimported: (imported: Imported) => unknown;
  }

  let { label, send, onimported }: Props = $props();

  let chooser = $state<HTMLInputElement>();
  let busy = $state(false);

  async function upload(input: HTMLInputElement) {
    const file = input.files?.[0];
    input.value = '';
    if (!file) return;
    busy = true;
    const answer = await send(file);
    busy = false;
    if (answer instanceof ApiFailure) toasts.error(`${file.name}: ${answer.message}`);
    else onimported(answer);
  }
</script>

<button aria-busy={busy} onclick={() => busy || chooser?.click()}><Upload /> {label}</button>
<input hidden type="file" bind:this={chooser} onchange={({ currentTarget }) => upload(currentTarget)} />
