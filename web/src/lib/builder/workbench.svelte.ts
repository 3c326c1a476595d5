import { api, ApiFailure, unwrap } from '$lib/api/client';
import type { Build, BuilderView, BuildOption, BuildStep, Draft, Problem } from '$lib/api/types';
import { Autosave } from '$lib/sheet/autosave.svelte';
import { toasts } from '$lib/ui/toasts.svelte';
import { afterDeal, type Dealt } from './deal';
import { draftOf } from './draft';
import { afterTap, valueAfter, type Tap } from './taps';

/** Our own step, after the game's. */
export const LAST_STEP = 'last-step';

export interface Subject {
  campaign: string;
  /** The hero who levels up. Without one, the hero is new. */
  who?: string;
  level?: number;
}

type Edit = Tap | Dealt | { whole: Build };

function ask({ campaign, who, level }: Subject, build?: Build): Promise<BuilderView> {
  const request = { params: { path: { campaign } }, body: { build, who, level } };
  return unwrap(api.POST('/api/campaigns/{campaign}/builder', request));
}

/**
 * A build in progress. Taps wait in line, and each is judged by the server's answer to the one before, so quick taps end
 * exactly where slow ones would.
 */
export class Workbench {
  view: BuilderView;
  name: string;
  story: string;
  /** The GM may take what is barred. */
  bending = $state(false);
  /** Why the taps in line cannot be sent. */
  trouble = $state<string>();
  readonly autosave = new Autosave(() => this.#save());

  #stepId: string;
  #edits = $state.raw<Edit[]>([]);
  #stale = false;
  #closed = false;
  #working?: Promise<void>;

  private constructor(
    readonly subject: Subject,
    /** The view before anything was chosen. */
    readonly start: BuilderView,
    view: BuilderView,
    draft?: Draft | null,
  ) {
    this.view = $state.raw(view);
    this.name = $state(draft?.name ?? '');
    this.story = $state(draft?.story ?? '');
    this.#stepId = $state(draft?.step ?? this.#firstStep());
  }

  static async open(subject: Subject): Promise<Workbench> {
    const [start, draft] = await Promise.all([ask(subject), draftOf(subject.campaign, subject.who).load()]);
    return new Workbench(subject, start, draft ? await ask(subject, draft.build) : start, draft);
  }

  /** None on the last step. */
  get step(): BuildStep | undefined {
    return this.view.steps.find((step) => step.id === this.#stepId);
  }

  get busy(): boolean {
    return this.#edits.length > 0;
  }

  goTo(step: string): void {
    this.#stepId = step;
    // Looking around leaves no draft behind.
    if (this.touched) this.autosave.now();
  }

  get touched(): boolean {
    return !!(this.name || this.story) || JSON.stringify(this.view.build) !== JSON.stringify(this.start.build);
  }

  valueOf(step: BuildStep, option: BuildOption): number {
    const taps = this.#edits.filter((edit) => 'by' in edit);
    return valueAfter(taps, step, option);
  }

  problemsAt(step: BuildStep, option?: BuildOption): Problem[] {
    return this.view.problems.filter((it) => it.step === step.id && (!option || it.option === option.entry.id));
  }

  tap(step: BuildStep, option: BuildOption, by: Tap['by']): void {
    this.#queue({ step: step.id, option: option.entry.id, by });
  }

  deal(dealt: Dealt): void {
    this.#queue(dealt);
  }

  /** Swaps the whole build, and offers the way back. */
  replace(whole: Build, notice: string): void {
    const before = this.view.build;
    this.#queue({ whole });
    toasts.notice(notice, { label: 'Undo', onclick: () => this.#queue({ whole: before }) });
  }

  startOver(): void {
    this.replace(this.start.build, 'Your choices are cleared.');
    this.#stepId = this.#firstStep();
  }

  /** The party, the other drafts or the hero's level may have changed, or the link may be back. */
  refresh(): void {
    this.#stale = true;
    void this.settle();
    void this.autosave.flush();
  }

  /** Resolves when no tap is left in line, or the server cannot be reached. */
  settle(): Promise<void> {
    return (this.#working ??= this.#work().finally(() => (this.#working = undefined)));
  }

  /** Stops saving. The draft stays until it is discarded. */
  async close(): Promise<void> {
    await this.autosave.flush();
    this.#closed = true;
  }

  #firstStep(): string {
    const { steps } = this.start;
    const withPoints = this.subject.who ? steps.find((step) => (step.budget?.left ?? 0) > 0) : undefined;
    return (withPoints ?? steps[0])?.id ?? LAST_STEP;
  }

  #queue(edit: Edit): void {
    this.#edits = [...this.#edits, edit];
    void this.settle();
  }

  async #work(): Promise<void> {
    try {
      while (!this.#closed && (this.#edits.length > 0 || this.#stale)) {
        const [edit] = this.#edits;
        const build = edit ? this.#after(edit) : this.view.build;
        if (build) {
          this.#stale = false;
          this.view = await ask(this.subject, build);
        }
        if (edit) this.#edits = this.#edits.slice(1);
        if (edit && build) this.autosave.now();
      }
      this.trouble = undefined;
    } catch (failure) {
      if (!(failure instanceof ApiFailure)) throw failure;
      this.trouble = failure.message;
    }
  }

  /** The build that an edit leads to, or none if it is barred or changes nothing. */
  #after(edit: Edit): Build | undefined {
    if ('whole' in edit) return edit.whole;
    const step = this.view.steps.find(({ id }) => id === edit.step);
    const option = step?.options.find(({ entry }) => entry.id === edit.option);
    if (!step || !option) return undefined;
    if ('value' in edit) return afterDeal(this.view.build, step, option, edit.value);
    if (edit.by < 0) return option.can_lower ? afterTap(this.view.build, step, option, -1) : undefined;
    if (step.kind !== 'points' && option.value > 0) return undefined;
    if (!option.barred || this.bending) return afterTap(this.view.build, step, option, 1);
    toasts.notice(`${option.entry.name}: ${option.barred}`);
    return undefined;
  }

  async #save(): Promise<void> {
    if (this.#closed) return;
    const { campaign, who } = this.subject;
    await draftOf(campaign, who).save({
      name: this.name,
      story: this.story,
      step: this.#stepId,
      build: this.view.build,
    });
  }
}
