export interface Toast {
  id: number;
  kind: 'error' | 'notice';
  text: string;
  action?: { label: string; onclick: () => void };
}

const MOST_SHOWN = 3;
const MILLISECONDS_SHOWN = { error: 12_000, notice: 6_000 };

// The list is read from a plain copy, so that an effect which raises a toast does not come to depend on the list.
let current: Toast[] = [];
let shown = $state.raw<Toast[]>([]);
let lastId = 0;

function dismiss(id: number) {
  shown = current = current.filter((toast) => toast.id !== id);
}

function show(kind: Toast['kind'], text: string, action?: Toast['action']) {
  const id = ++lastId;
  const others = current.filter((toast) => toast.text !== text);
  shown = current = [...others, { id, kind, text, action }].slice(-MOST_SHOWN);
  setTimeout(() => dismiss(id), MILLISECONDS_SHOWN[kind]);
}

export const toasts = {
  get shown() {
    return shown;
  },
  error: (text: string, action?: Toast['action']) => show('error', text, action),
  notice: (text: string, action?: Toast['action']) => show('notice', text, action),
  dismiss,
};
