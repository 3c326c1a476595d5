import { expect, type Locator, type Page } from '@playwright/test';
import type { Table } from './table';

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole('button', { name, exact: true });
}

/** From the host's link to the table of an empty campaign. */
export async function newCampaign(gm: Page, table: Table, name: string, game: string): Promise<void> {
  await gm.goto(table.hostLink);
  await button(gm, 'New campaign').click();
  await gm.getByRole('dialog').getByLabel('Name').fill(name);
  await gm.getByRole('radio', { name: game }).check();
  await button(gm, 'Create it').click();
  await expect(gm.getByRole('heading', { name: 'The table' })).toBeVisible();
}

/** From the host's link to the table of a game's sample: its one fight, unless another button is named. */
export async function openSample(
  gm: Page,
  table: Table,
  game: 'hoe' | 'fofl',
  press = 'Play just one fight',
): Promise<void> {
  await gm.goto(table.hostLink);
  await button(gm.locator(`[data-game=${game}]`), press)
    .first()
    .click();
  await expect(gm.getByRole('heading', { name: 'The table' })).toBeVisible();
}

export async function invitation(gm: Page): Promise<string> {
  await button(gm, 'Invite').click();
  const url = await gm.getByRole('textbox', { name: 'Invitation', exact: true }).inputValue();
  await closeDialog(gm);
  return url;
}

export async function closeDialog(page: Page): Promise<void> {
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

/** Presses a dialog's button, and waits for the dialog to close. */
export async function confirm(page: Page, name: string | RegExp): Promise<void> {
  await button(page.getByRole('dialog'), name).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

export async function goTo(page: Page, name: string): Promise<void> {
  const pages = page.getByRole('navigation', { name: 'Campaign' });
  await expect(pages).toBeVisible();
  const more = button(pages, 'More pages');
  if (['Wiki', 'Odds', 'Library'].includes(name) && (await more.isVisible())) {
    await more.click();
    await page.getByRole('dialog').getByRole('link', { name, exact: true }).click();
  } else {
    await pages.getByRole('link', { name, exact: true }).click();
  }
}

export async function useRealDice(page: Page): Promise<void> {
  await button(page, 'Settings').click();
  const realDice = page.getByRole('dialog').getByRole('switch', { name: 'Real dice' });
  await realDice.click();
  await expect(realDice).toBeChecked();
  await closeDialog(page);
}

export async function addCreatures(gm: Page, name: string): Promise<void> {
  await button(gm, 'Add creatures').click();
  await gm.getByRole('searchbox', { name: 'Creature' }).fill(name);
  await button(gm.getByRole('dialog'), new RegExp(`^${name}`))
    .first()
    .click();
  await confirm(gm, `Add ${name}`);
}

export async function creatureMenu(gm: Page, name: string, item: string): Promise<void> {
  await button(gm, `Actions for ${name}`).click();
  await gm.getByRole('menuitem', { name: item }).click();
}

/** The open question that this page is to answer. */
export function question(page: Page, prompt: string | RegExp): Locator {
  return page.getByRole('group', { name: prompt });
}

/** Taps in what real dice show. */
export async function rollFaces(page: Page, prompt: string | RegExp, ...faces: number[]): Promise<void> {
  const asked = question(page, prompt);
  for (const face of faces) await button(asked, String(face)).click();
  await expect(asked).toHaveCount(0);
}

/** Takes one of the turn's offers, at one target if it has any. */
export async function take(page: Page, offer: string, target?: string): Promise<void> {
  await button(page.locator('[data-turn]'), offer).click();
  if (target) await confirm(page, new RegExp(target));
}

/** Someone's health bar. Its `aria-valuenow` is their health. */
export function healthOf(page: Page, name: string): Locator {
  return page.getByRole('meter', { name: new RegExp(name) }).first();
}

export function log(page: Page): Locator {
  return page.getByRole('log').first();
}

/** From the GM's table, by way of the sheet, and back. */
export async function override(gm: Page, name: string, number: string, to: number): Promise<void> {
  await gm.getByRole('link', { name, exact: true }).first().click();
  await gm.getByRole('switch', { name: 'Override numbers' }).click();
  await button(gm, new RegExp(`^Override ${number}`))
    .first()
    .click();
  await gm.getByRole('spinbutton', { name: number }).fill(String(to));
  await confirm(gm, 'Override');
  await gm.goBack();
}
