import { ApiFailure } from '$lib/api/client';
import type { SheetPage } from '$lib/api/types';
import type { LiveRoom } from '$lib/room/room.svelte';
import { Autosave } from './autosave.svelte';
import { fetchSheet, saveText, type Revised, type TextKind } from './requests';

function savedText(page: SheetPage, kind: TextKind): Revised {
  if (kind === 'gm-note') return { text: page.gm_note ?? '', revision: page.gm_note_revision };
  return { text: page.story, revision: page.story_revision };
}

/**
 * A story or note being written. Nothing from the server replaces it while it has the cursor or unsaved words, and
 * unsaved words are kept in this browser, so that a reload or a lost link costs none of them.
 */
export class Manuscript {
  text = $state('');
  /** What someone else saved meanwhile. Nothing is sent until the writer has settled it. */
  conflict = $state.raw<Revised>();
  readonly autosave = new Autosave(() => this.#save());

  #revision: number;
  #latest: Revised;
  #focused = false;
  readonly #keptAs: string;

  constructor(
    private readonly room: LiveRoom,
    private readonly who: string,
    private readonly kind: TextKind,
    page: SheetPage,
  ) {
    this.#keptAs = `unsaved ${kind} ${room.id} ${who}`;
    this.#latest = savedText(page, kind);
    const kept = localStorage.getItem(this.#keptAs);
    const start = kept ? (JSON.parse(kept) as Revised) : this.#latest;
    this.text = start.text;
    this.#revision = start.revision;
    if (kept) this.autosave.soon();
  }

  write(text: string): void {
    this.text = text;
    this.#keep();
    this.autosave.soon();
  }

  receive(page: SheetPage): void {
    this.#latest = savedText(page, this.kind);
    this.#catchUp();
    if (this.autosave.trouble) void this.autosave.flush();
  }

  focus(): void {
    this.#focused = true;
  }

  blur(): void {
    this.#focused = false;
    this.#catchUp();
    void this.autosave.flush();
  }

  /** Ends a conflict with the text that should stand. */
  settle(text: string): void {
    this.#revision = this.conflict?.revision ?? this.#revision;
    this.conflict = undefined;
    this.write(text);
  }

  #catchUp(): void {
    if (this.#focused || this.autosave.unsaved || this.conflict || this.#latest.revision <= this.#revision) return;
    ({ text: this.text, revision: this.#revision } = this.#latest);
  }

  #keep(): void {
    localStorage.setItem(this.#keptAs, JSON.stringify({ text: this.text, revision: this.#revision }));
  }

  async #save(): Promise<void> {
    if (this.conflict) return;
    const { room, who, kind, text } = this;
    try {
      this.#revision = (await saveText(room, who, kind, { text, revision: this.#revision })).revision;
    } catch (failure) {
      if (!(failure instanceof ApiFailure && failure.status === 409)) throw failure;
      const theirs = savedText(await fetchSheet(room, who), kind);
      // The same words are our own earlier save, whose answer was lost.
      if (theirs.text !== text) return void (this.conflict = theirs);
      this.#revision = theirs.revision;
    }
    if (this.text === text) localStorage.removeItem(this.#keptAs);
    else this.#keep();
  }
}
