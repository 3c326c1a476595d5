<!-- A button that reads text files, or says why it cannot. -->
<script lang="ts">
  import Upload from '@lucide/svelte/icons/upload';
  import Slips from './Slips.svelte';
  import type { PackFile, Slip } from './types';

  interface Props {
    label: string;
    accept: string;
    multiple?: boolean;
    /** What to do about a file that is not UTF-8 text. */
    advice: string;
    onread: (files: [PackFile, ...PackFile[]]) => void;
  }

  let { label, accept, multiple = false, advice, onread }: Props = $props();

  const MOST_MEGABYTES = 4;

  let input = $state<HTMLInputElement>();
  let slips = $state.raw<Slip[]>([]);

  async function read(chosen: File[]) {
    const refuse = (place: string, message: string) => void (slips = [{ place, field: '', message }]);
    if (chosen.reduce((sum, { size }) => sum + size, 0) > MOST_MEGABYTES * 2 ** 20) {
      return refuse(chosen.map(({ name }) => name).join(', '), `This is more than ${MOST_MEGABYTES} MB.`);
    }
    const files: PackFile[] = [];
    for (const file of chosen) {
      try {
        files.push({
          path: file.name,
          text: new TextDecoder('utf-8', { fatal: true }).decode(await file.arrayBuffer()),
        });
      } catch {
        return refuse(file.name, `This cannot be read as UTF-8 text. ${advice}`);
      }
    }
    slips = [];
    const [first, ...rest] = files;
    if (first) onread([first, ...rest]);
  }

  function onchange({ currentTarget }: { currentTarget: HTMLInputElement }) {
    void read([...(currentTarget.files ?? [])]);
    // So that the same file can be chosen again once it is mended.
    currentTarget.value = '';
  }
</script>

<button onclick={() => input?.click()}><Upload /> {label}</button>
<input type="file" hidden {accept} {multiple} {onchange} bind:this={input} />
<Slips {slips} />
