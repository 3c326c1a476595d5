import { ApiFailure } from '$lib/api/client';

const QUIET_MILLISECONDS = 500;

/** Saves after a pause in the changes, one request at a time, so that an older save never lands on a newer one. */
export class Autosave {
  /** There are changes that the server does not have. */
  unsaved = $state(false);
  /** Why the last try failed. */
  trouble = $state<string>();

  #changed = false;
  #timer?: ReturnType<typeof setTimeout>;
  #running?: Promise<void>;
  readonly #save: () => Promise<void>;

  constructor(save: () => Promise<void>) {
    this.#save = save;
  }

  soon(): void {
    this.unsaved = this.#changed = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.flush(), QUIET_MILLISECONDS);
  }

  now(): void {
    this.soon();
    void this.flush();
  }

  /** Sends what is waiting, including what failed before. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    if (this.#changed) this.#running ??= this.#run().finally(() => (this.#running = undefined));
    return this.#running ?? Promise.resolve();
  }

  async #run(): Promise<void> {
    try {
      while (this.#changed) {
        this.#changed = false;
        await this.#save();
      }
      this.unsaved = false;
      this.trouble = undefined;
    } catch (failure) {
      if (!(failure instanceof ApiFailure)) throw failure;
      this.#changed = true;
      this.trouble = failure.message;
    }
  }
}
