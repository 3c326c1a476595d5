import { expect, type Locator, type Page } from '@playwright/test';
import { button } from './play';

/** A square such as "F4": of the dialog's grid while one is open. Its name tells what is on it. */
export function square(within: Page | Locator, name: string): Locator {
  return within.getByRole('gridcell', { name: new RegExp(`^${name}(,|$)`) }).last();
}

/** While the GM is editing the grid, for a creature that is not on it yet. */
export async function placeToken(gm: Page, name: string, at: string): Promise<void> {
  await button(gm.getByRole('group', { name: 'Not on the grid' }), name).click();
  await square(gm, at).click();
  await expectOn(gm, at, name);
}

export async function expectOn(page: Page, at: string, what: string): Promise<void> {
  await expect(square(page, at)).toHaveAccessibleName(new RegExp(what));
}

export function movement(page: Page): Locator {
  return page.getByRole('group', { name: 'Movement' });
}

export async function tradeForMovement(page: Page, slotName: string): Promise<void> {
  await button(movement(page), new RegExp(`for ${slotName}$`)).click();
  await expect(slot(page, slotName)).toContainText('Traded');
}

/** One slot of the acting creature's turn. */
export function slot(page: Page, name: string): Locator {
  const slots = page.getByRole('region', { name: 'This turn' }).getByRole('list', { name: /’s actions$/ });
  return slots.getByRole('listitem').filter({ has: page.getByText(name, { exact: true }) });
}
