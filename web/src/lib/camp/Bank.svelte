<script lang="ts">
  import type { Shopper } from '$lib/api/types';
  import NumberField from '$lib/gm/fields/NumberField.svelte';
  import { useRoom } from '$lib/room/room.svelte';
  import { Empty } from '$lib/ui';
  import Landmark from '@lucide/svelte/icons/landmark';

  let { shopper }: { shopper?: Shopper | null } = $props();

  const room = useRoom();
  let amount = $state<number | null>(null);

  async function move(sign: 1 | -1) {
    if (shopper && (await room.send({ do: 'bank', who: shopper.who, gold: sign * (amount ?? 0) }))) amount = null;
  }
</script>

{#if shopper}
  <section class="card stack tight" aria-label="Bank">
    <p><span class="figure">{shopper.banked}</span> gold is safe in the bank.</p>
    {#if shopper.no_bank}
      <p class="muted">{shopper.no_bank}</p>
    {:else}
      <NumberField label="Gold" min={1} bind:value={amount} />
      <div class="row">
        <button class="primary" onclick={() => move(1)}>Deposit</button>
        <button onclick={() => move(-1)}>Withdraw</button>
      </div>
    {/if}
  </section>
{:else}
  <Empty icon={Landmark} title="No account yet" text="Each hero has an account of their own." />
{/if}
