/** What a toolbar button puts around the selection, and what stands in for an empty one. */
export interface Markup {
  before: string;
  sample: string;
  after?: string;
  /** It has to begin a line. With `each`, every selected line gets it. */
  lines?: 'first' | 'each';
}

/** Types over a range, as the person would, so that the browser's own undo takes it back. */
export function typeOver(field: HTMLTextAreaElement, start: number, end: number, text: string) {
  field.focus();
  field.setSelectionRange(start, end);
  document.execCommand('insertText', false, text);
}

export function applyMarkup(field: HTMLTextAreaElement, { before, sample, after = '', lines }: Markup) {
  const { selectionStart: start, selectionEnd: end, value } = field;
  const chosen = value.slice(start, end) || sample;
  const inner = lines === 'each' ? chosen.replaceAll('\n', `\n${before}`) : chosen;
  const opening = (lines && start > 0 && value[start - 1] !== '\n' ? '\n' : '') + before;
  const closing = after + (lines && end < value.length && value[end] !== '\n' ? '\n' : '');
  typeOver(field, start, end, opening + inner + closing);
  field.setSelectionRange(start + opening.length, start + opening.length + inner.length);
}

/** What has been typed of the link that the caret is in. */
export function linkBeingTyped({ value, selectionStart, selectionEnd }: HTMLTextAreaElement): string | undefined {
  const behind = value.slice(Math.max(selectionStart - 120, 0), selectionStart);
  return selectionStart === selectionEnd ? /\[\[([^[\]|#\n]+)$/.exec(behind)?.[1] : undefined;
}

export function completeLink(field: HTMLTextAreaElement, typed: string, title: string) {
  const caret = field.selectionStart;
  const [, rest = '', ending] = /^([^[\]|#\n]*)(\]\]|[|#])/.exec(field.value.slice(caret)) ?? [];
  const closes = !ending || ending === ']]';
  typeOver(field, caret - typed.length, caret + rest.length + (ending === ']]' ? 2 : 0), title + (closes ? ']]' : ''));
}
