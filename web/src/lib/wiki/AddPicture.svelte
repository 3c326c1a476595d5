<script lang="ts">
  import { api, ApiFailure, asFile, settle } from '$lib/api/client';
  import FormDialog from '$lib/room/FormDialog.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { backdropFrom, unreadable } from '$lib/sheet/pictures';
  import { Field, Switch } from '$lib/ui';
  import { WIKI } from './requests';

  /** With a `title`, it is that page's picture. */
  let { title, onadded, onclose }: { title?: string; onadded?: (title: string) => void; onclose: () => void } =
    $props();

  /** A larger file is shrunk, for the sake of phones. */
  const LARGEST_KEPT = 1 << 20;

  const room = useRoom();
  let files = $state<FileList>();
  let name = $derived(title ?? files?.[0]?.name ?? '');
  let secret = $state(false);

  async function submit() {
    const file = files?.[0];
    if (!file) return new ApiFailure('Choose a picture first.', 400);
    const isFit = file.size <= LARGEST_KEPT && /^image\/(png|jpeg|webp)$/.test(file.type);
    const picture = isFit ? file : await backdropFrom(file).catch(() => undefined);
    if (!picture) return new ApiFailure(unreadable(file), 400);
    const params = { ...room.params, query: { title: name, secret } };
    const answer = await settle(api.PUT(`${WIKI}/pictures`, { params, ...asFile(picture) }));
    if (answer instanceof ApiFailure) return answer;
    onadded?.(answer.title);
    return null;
  }
</script>

<FormDialog title="Add a picture" action="Add it" {submit} {onclose}>
  <Field label="Picture"><input type="file" accept="image/*" required bind:files /></Field>
  {#if !title}
    <Field label="Name" hint="It replaces any picture of this name.">
      <input required autocomplete="off" bind:value={name} />
    </Field>
  {/if}
  <Switch label="Secret" hint="Players see it once you reveal its page." bind:checked={secret} />
</FormDialog>
