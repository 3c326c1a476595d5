import { api, ApiFailure, settle, type Answer } from '$lib/api/client';
import type { Card, Catalog, Command, Reply, Room, StepRef, TableView } from '$lib/api/types';
import type { Change } from '$lib/library/types';
import { toasts } from '$lib/ui/toasts.svelte';
import { createContext } from 'svelte';
import { keepLinked } from './link';

const MOST_TRIES = 30;
const RESEND_MILLISECONDS = 1000;
const ANSWER_MILLISECONDS = 10_000;

/** Plain HTTP has `getRandomValues`, but no `randomUUID`. */
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join('-');

interface Request {
  params: { path: { campaign: string } };
  signal: AbortSignal;
}

/** One campaign as this browser sees it, kept up to date, and everything that can be sent to it. */
export class LiveRoom {
  #room = $state.raw<Room>();
  #catalog = $state.raw<Catalog & { stamp: string }>();
  #cards = $derived(Object.fromEntries(this.#room?.table.cards.map((card) => [card.id, card]) ?? []));
  #unlink?: () => void;
  /** Counts requests for the catalog, so that only the newest is heeded. */
  #asked = 0;
  #closed = false;

  /** False while the link is lost and being mended. */
  linked = $state(true);
  /** Why this browser cannot be at the table at all. */
  shutOut = $state.raw<ApiFailure>();

  constructor(
    readonly id: string,
    /** The seat through whose eyes the GM is looking, or `anyone`. */
    readonly viewAs: string | undefined,
    readonly seeAs: (seat: string | undefined) => void,
  ) {}

  get loaded(): boolean {
    return !!this.#room && !!this.#catalog;
  }

  get room(): Room {
    if (!this.#room) throw new Error('The room was read before it had loaded.');
    return this.#room;
  }

  get catalog(): Catalog {
    if (!this.#catalog) throw new Error('The catalog was read before it had loaded.');
    return this.#catalog;
  }

  get table(): TableView {
    return this.room.table;
  }

  /** False while the GM looks through a player's eyes. */
  get isGm(): boolean {
    return this.room.me.role === 'gm' && !this.viewAs;
  }

  /** A player's own heroes, then those they play for someone else. The GM has none. */
  get heroes(): Card[] {
    const seat = this.viewAs ?? this.room.me.seat;
    if (this.isGm || !seat) return [];
    const heroes = this.table.cards.filter((card) => card.role === 'hero' && card.presence !== 'retired');
    return [
      ...heroes.filter((card) => card.player === seat),
      ...heroes.filter((card) => card.player !== seat && card.yours),
    ];
  }

  /** The `params` of a route under this campaign. */
  get params() {
    return { path: { campaign: this.id } };
  }

  card(id: string | null | undefined): Card | undefined {
    return id ? this.#cards[id] : undefined;
  }

  seatName(id: string | null | undefined): string | undefined {
    return this.room.seats.find((seat) => seat.id === id)?.name;
  }

  portraitUrl(id: string): string | undefined {
    const version = this.room.portraits[id];
    return version === undefined ? undefined : `/api/campaigns/${this.id}/creatures/${id}/portrait?v=${version}`;
  }

  placePictureUrl(id: string | null | undefined): string | undefined {
    const version = id ? this.room.place_pictures[id] : undefined;
    return version && `/api/campaigns/${this.id}/places/${id}/picture?v=${version}`;
  }

  /** The picture under the grid. */
  get backdropUrl(): string | undefined {
    return this.room.backdrop ? `/api/campaigns/${this.id}/backdrop?v=${this.room.backdrop}` : undefined;
  }

  /** Starts listening. Returns the function that stops it for good. */
  open(): () => void {
    const query = this.viewAs ? `?as=${encodeURIComponent(this.viewAs)}` : '';
    this.#unlink = keepLinked(`/api/campaigns/${encodeURIComponent(this.id)}/live${query}`, {
      room: (room, fresh) => {
        this.linked = true;
        if (fresh) this.#room = room;
        else this.#take(room);
        if (this.#catalog?.stamp !== this.room.catalog_stamp) void this.#loadCatalog();
      },
      // A browser is not told why a socket was refused, so a plain request asks.
      lost: () => {
        this.linked = false;
        void this.#loadCatalog();
      },
      revoked: () => this.#shut(new ApiFailure('This seat was closed, or has moved to another phone.', 401)),
    });
    void this.#loadCatalog();
    return () => {
      this.#closed = true;
      this.#unlink?.();
    };
  }

  /** Shows a refusal as a toast, and returns whether the command was accepted. */
  async send(command: Command, options: { waive?: boolean } = {}): Promise<boolean> {
    const failure = await this.attempt(command, options);
    const anyway = { label: 'Do it anyway', onclick: () => void this.send(command, { waive: true }) };
    if (failure) toasts.error(failure.message, failure.waivable ? anyway : undefined);
    return !failure;
  }

  /** For a dialog that shows the refusal in place. */
  attempt(command: Command, { waive = false }: { waive?: boolean } = {}): Promise<ApiFailure | null> {
    return this.#deliver((request, key) =>
      api.POST('/api/campaigns/{campaign}/commands', { ...request, body: { key, command, waive } }),
    );
  }

  answer(question: string, reply: Reply): Promise<ApiFailure | null> {
    return this.#deliver((request, key) =>
      api.POST('/api/campaigns/{campaign}/answers', { ...request, body: { key, question, reply } }),
    );
  }

  withdraw(question: string): Promise<boolean> {
    return this.#deliverOrTell((request, key) =>
      api.POST('/api/campaigns/{campaign}/withdraw', { ...request, body: { key, question } }),
    );
  }

  undo({ id: step }: StepRef): Promise<boolean> {
    return this.#deliverOrTell((request, key) =>
      api.POST('/api/campaigns/{campaign}/undo', { ...request, body: { key, step } }),
    );
  }

  redo({ id: step }: StepRef): Promise<boolean> {
    return this.#deliverOrTell((request, key) =>
      api.POST('/api/campaigns/{campaign}/redo', { ...request, body: { key, step } }),
    );
  }

  startEncounter(encounter: string): Promise<boolean> {
    return this.#deliverOrTell(({ signal }, key) =>
      api.POST('/api/campaigns/{campaign}/encounters/{encounter}/start', {
        params: { path: { campaign: this.id, encounter } },
        body: { key },
        signal,
      }),
    );
  }

  changePacks(change: Change): Promise<ApiFailure | null> {
    return this.#deliver((request, key) =>
      api.POST('/api/campaigns/{campaign}/library/changes', { ...request, body: { key, change } }),
    );
  }

  setRealDice(on: boolean): Promise<boolean> {
    return this.#deliverOrTell((request) =>
      api.PUT('/api/campaigns/{campaign}/real-dice', { ...request, body: { on } }),
    );
  }

  setHabit(who: string, habit: string, answer: string): Promise<boolean> {
    return this.#deliverOrTell(({ signal }) =>
      api.PUT('/api/campaigns/{campaign}/creatures/{who}/habits/{habit}', {
        params: { path: { campaign: this.id, who, habit } },
        body: { answer },
        signal,
      }),
    );
  }

  async #deliverOrTell(post: (request: Request, key: string) => Answer<Room>): Promise<boolean> {
    const failure = await this.#deliver(post);
    if (failure) toasts.error(failure.message);
    return !failure;
  }

  /** Sends again under the same key until the table answers, so that it applies once. */
  async #deliver(post: (request: Request, key: string) => Answer<Room>): Promise<ApiFailure | null> {
    if (this.viewAs) return new ApiFailure('You are only looking. Go back to the GM’s view to act.', 403);
    const key = newKey();
    for (let tries = 0; tries < MOST_TRIES && !this.#closed; tries++) {
      const answer = await settle(post({ params: this.params, signal: AbortSignal.timeout(ANSWER_MILLISECONDS) }, key));
      if (!(answer instanceof ApiFailure)) {
        this.#take(answer);
        return null;
      }
      if (!answer.unanswered) return answer;
      await new Promise((resume) => setTimeout(resume, RESEND_MILLISECONDS));
    }
    return new ApiFailure('The table did not answer. When the link is back, see in the log whether that arrived.', 0);
  }

  /** An answer and the socket race each other, and the newer one wins. */
  #take(room: Room) {
    if (!this.#room || room.revision > this.#room.revision) this.#room = room;
  }

  async #loadCatalog() {
    const params = { ...this.params, query: { as: this.viewAs } };
    const number = ++this.#asked;
    const answer = await settle(api.GET('/api/campaigns/{campaign}/catalog', { params }));
    if (answer instanceof ApiFailure) {
      if ([400, 401, 403, 404].includes(answer.status)) this.#shut(answer);
    } else if (number === this.#asked || !this.#catalog) this.#catalog = answer;
  }

  #shut(reason: ApiFailure) {
    this.shutOut = reason;
    this.#unlink?.();
  }
}

export const [useRoom, setRoom] = createContext<LiveRoom>();
