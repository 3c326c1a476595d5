/** Whether the person is in a text field, a dialog or a menu, where keys and focus are theirs. */
export function isOccupied(): boolean {
  const field = 'input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable]';
  return !!document.activeElement?.matches(field) || !!document.querySelector('[role=dialog], [role=menu]');
}

/** Presses the button whose `aria-keyshortcuts` names this key, so that a shortcut does just what its button does. */
export function pressShortcut(event: KeyboardEvent) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || isOccupied()) return;
  const buttons = [...document.querySelectorAll<HTMLElement>('[aria-keyshortcuts]')];
  const button = buttons.find((each) => each.getAttribute('aria-keyshortcuts') === event.key.toUpperCase());
  if (!button) return;
  event.preventDefault();
  button.click();
}
