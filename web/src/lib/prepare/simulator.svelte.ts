import { api, ApiFailure, settle, unwrap } from '$lib/api/client';
import type { Plan, Report, Simulation, SimulationRequest } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';
import { onDestroy, untrack } from 'svelte';

const ROUTE = '/api/campaigns/{campaign}/simulations/{simulation}';
/** A burst of edits or steps starts one simulation. */
const QUIET_MILLISECONDS = 200;

/** Who fights whom, and how. With nothing said, it is the fight at the table. */
export type Matchup = Omit<SimulationRequest, 'task'>;

export const matchupOf = ({ encounter, sitting_out, style }: Plan): Matchup => ({
  encounters: [encounter],
  sitting_out,
  style,
});

/** The same for equal values, whatever the order of their fields. */
function fingerprint(value: unknown): string {
  const isRecord = (part: unknown): part is object => !!part && typeof part === 'object' && !Array.isArray(part);
  return JSON.stringify(value, (_, part: unknown) =>
    isRecord(part) ? Object.entries(part).sort(([a], [b]) => a.localeCompare(b)) : part,
  );
}

/** Hurried forecasts go one at a time, so that a page may show any number of them. */
let hurried = Promise.resolve();

/** Runs one simulation at a time. It is cancelled by the next, and when the component that made this goes. */
export class Simulator {
  /** The latest news of this simulation or, until there is some, of the one before. */
  news = $state.raw<Simulation>();
  /** `news` is of the one before. */
  stale = $state(false);
  running = $state(false);
  failure = $state.raw<ApiFailure>();

  #turn = 0;

  constructor(readonly room: LiveRoom) {
    onDestroy(() => this.stop());
  }

  get reports(): Report[] {
    return this.news?.findings.reports ?? [];
  }

  /** Keeps what was found so far, if that is of the present request. */
  stop(): void {
    this.#turn++;
    this.running = false;
    if (this.stale) [this.news, this.stale] = [undefined, false];
  }

  run(request: SimulationRequest, delay = 0): void {
    const turn = ++this.#turn;
    [this.running, this.stale] = [true, true];
    const play = () => this.#play(request, () => turn === this.#turn);
    const isHurried = request.task.kind === 'forecast' && request.task.milliseconds;
    setTimeout(() => (isHurried ? (hurried = hurried.then(play)) : play()), delay);
  }

  /** Runs a request again whenever it changes, and after each step at the table. */
  follow(request: () => SimulationRequest | undefined): this {
    const asked = $derived(fingerprint([request(), this.room.table.undo?.id, this.room.linked]));
    $effect(() => {
      void asked;
      untrack(() => {
        const now = request();
        if (now) return this.run(now, this.news ? QUIET_MILLISECONDS : 0);
        [this.stale, this.failure] = [true, undefined];
        this.stop();
      });
    });
    return this;
  }

  async #play(body: SimulationRequest, isWanted: () => boolean): Promise<void> {
    if (!isWanted()) return;
    try {
      let news = await unwrap(api.POST('/api/campaigns/{campaign}/simulations', { params: this.room.params, body }));
      const params = { path: { campaign: this.room.id, simulation: news.id } };
      while (isWanted()) {
        const isTelling = news.done || body.task.kind !== 'forecast' || news.findings.reports.length > 0;
        if (isTelling) [this.news, this.stale, this.failure] = [news, false, undefined];
        if (news.done) break;
        news = await unwrap(api.GET(ROUTE, { params }));
      }
      if (!news.done) await settle(api.DELETE(ROUTE, { params }));
    } catch (failure) {
      if (!(failure instanceof ApiFailure)) throw failure;
      if (isWanted()) this.failure = failure;
    }
    if (isWanted()) this.stop();
  }
}

/** A forecast that takes a moment, on however slow a machine. */
export function glance(room: LiveRoom, matchup: () => Matchup | undefined): Simulator {
  return new Simulator(room).follow(() => {
    const asked = matchup();
    return asked && { ...asked, task: { kind: 'forecast', fights: 10_000, milliseconds: 250 } };
  });
}
