import type { SimulationRequest } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';
import { Simulator, type Matchup } from './simulator.svelte';

export const FIGHTS = 100_000;

/** A long simulation that keeps up with its matchup. Its first report comes at once, and firms up as it runs. */
export class Forecast extends Simulator {
  constructor(
    room: LiveRoom,
    readonly matchup: () => Matchup | undefined,
  ) {
    super(room);
    this.follow(() => this.#request());
  }

  again(): void {
    const request = this.#request();
    if (request) this.run(request);
  }

  #request(): SimulationRequest | undefined {
    const matchup = this.matchup();
    return matchup && { ...matchup, task: { kind: 'forecast', fights: FIGHTS } };
  }
}
