import { goto } from '$app/navigation';
import { api, ApiFailure, settle, unwrap } from '$lib/api/client';
import type { Plan, SavedPlan } from '$lib/api/types';
import { newKey, type LiveRoom } from '$lib/room/room.svelte';
import { listed } from '$lib/room/words';
import { Autosave } from '$lib/sheet/autosave.svelte';
import { toasts } from '$lib/ui';
import { createContext } from 'svelte';

const BLANK: Plan = {
  name: '',
  encounter: { foes: [], start: 'party_first', rest_before: null },
  sitting_out: [],
  style: { party: 'ordinary', foes: 'ordinary', round_limit: 100 },
};

/** The campaign's encounters. A change shows at once, and is saved after a pause. */
export class EncounterBook {
  encounters = $state.raw<SavedPlan[]>([]);
  loaded = $state(false);
  failure = $state.raw<ApiFailure>();
  readonly autosave = new Autosave(() => this.#save());

  #unsaved: string[] = [];
  /** Moves with each change and each request, so that a list from before either is not taken. */
  #version = 0;

  constructor(readonly room: LiveRoom) {}

  get href(): string {
    return `/c/${this.room.id}/prepare`;
  }

  plan(id: string): Plan | undefined {
    return this.encounters.find((each) => each.id === id)?.plan;
  }

  creatureName(id: string): string {
    const entry = this.room.catalog.entries.find((each) => each.kind === 'creature' && each.id === id);
    return entry?.name ?? 'A creature that the packs no longer have';
  }

  /** "Orc Raider and 3 × Goblin Cutter". */
  foesOf({ encounter }: Pick<Plan, 'encounter'>): string {
    return listed(
      encounter.foes.map((it) => `${it.count === 1 ? '' : `${it.count} × `}${this.creatureName(it.creature)}`),
    );
  }

  titleOf(plan: Plan): string {
    return plan.name.trim() || this.foesOf(plan) || 'New encounter';
  }

  async refresh(): Promise<void> {
    if (this.autosave.unsaved) return;
    const version = ++this.#version;
    const answer = await settle(api.GET('/api/campaigns/{campaign}/encounters', { params: this.room.params }));
    if (version !== this.#version) return;
    if (answer instanceof ApiFailure) this.failure = answer;
    else [this.encounters, this.loaded, this.failure] = [answer, true, undefined];
  }

  /** Adds or replaces an encounter or, given no plan, deletes it. */
  set(id: string, plan: Plan | undefined): void {
    const place = this.encounters.findIndex((each) => each.id === id);
    this.encounters = this.encounters.toSpliced(place < 0 ? Infinity : place, 1, ...(plan ? [{ id, plan }] : []));
    if (!this.#unsaved.includes(id)) this.#unsaved.push(id);
    this.#version++;
    this.autosave.soon();
  }

  /** Adds an encounter and goes to it. */
  add(plan: Plan = BLANK): Promise<void> {
    const id = newKey();
    this.set(id, plan);
    return goto(`${this.href}/${id}`);
  }

  remove({ id, plan }: SavedPlan): void {
    this.set(id, undefined);
    toasts.notice(`Deleted ${this.titleOf(plan)}.`, { label: 'Bring it back', onclick: () => this.set(id, plan) });
  }

  /** Starts the fight and goes to the table. */
  async start(id: string): Promise<void> {
    await this.autosave.flush();
    if (this.#unsaved.includes(id)) toasts.error(`It could not be saved. ${this.autosave.trouble}`);
    else if (await this.room.startEncounter(id)) await goto(`/c/${this.room.id}`);
  }

  /** One that is refused does not keep the others from being saved. */
  async #save(): Promise<void> {
    const route = '/api/campaigns/{campaign}/encounters/{encounter}';
    const saves = this.#unsaved.map((encounter) => async () => {
      const body = this.plan(encounter);
      const request = { params: { path: { campaign: this.room.id, encounter } }, keepalive: true };
      await unwrap(body ? api.PUT(route, { ...request, body }) : api.DELETE(route, request));
      if (this.plan(encounter) === body) this.#unsaved = this.#unsaved.filter((id) => id !== encounter);
    });
    let failure: unknown;
    for (const save of saves) await save().catch((thrown: unknown) => (failure = thrown));
    if (failure) throw failure;
  }
}

export const [useBook, setBook] = createContext<EncounterBook>();
