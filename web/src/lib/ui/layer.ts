/** Dialogs, popovers and menus are moved to the end of the page, so they fetch the accent of the place they came from. */
export function gameAround(origin: Element | null | undefined): string | undefined {
  return origin?.closest<HTMLElement>('[data-game]')?.dataset.game;
}
