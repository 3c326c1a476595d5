import { expect, type Locator, type Page } from '@playwright/test';

/** Takes a seat, and ends on the page that offers heroes. */
export async function joinAs(page: Page, invitationUrl: string, name: string): Promise<void> {
  await page.goto(invitationUrl);
  await page.getByLabel('Your name').fill(name);
  await page.getByRole('button', { name: 'Join the table' }).click();
  await expect(page.getByRole('heading', { name: 'Choose your hero' })).toBeVisible();
}

/** Resolves once the builder has the answer to every tap, and has saved its draft. */
export async function builderSettled(page: Page): Promise<void> {
  await expect(page.locator('.builder')).toHaveAttribute('aria-busy', 'false');
}

/** A step in the builder's list, by its title. Its text also tells how the step stands. */
export function stepButton(page: Page, title: string): Locator {
  return page.getByRole('navigation', { name: 'Steps' }).getByRole('button', { name: new RegExp(`^${title}\\b`) });
}

/** From the page that offers heroes: takes the first option of each step until the class is on offer, then the class. */
export async function startHero(page: Page, className: string): Promise<void> {
  await page.getByRole('link', { name: 'Build a hero' }).click();
  const wanted = page.getByRole('button', { name: className, exact: true });
  for (;;) {
    await builderSettled(page);
    if (await wanted.isVisible()) break;
    await page.locator('.builder [aria-pressed=false]').first().click();
    await builderSettled(page);
    await page.getByRole('button', { name: 'Next', exact: true }).click();
  }
  await wanted.click();
  await builderSettled(page);
}

export async function takeSuggestion(page: Page): Promise<void> {
  await page.getByRole('button', { name: 'Suggest a build' }).click();
  await builderSettled(page);
}

/** From any step of a new hero's builder to their sheet. */
export async function finishHero(page: Page, name: string): Promise<void> {
  await stepButton(page, 'Name and story').click();
  await page.getByLabel("Hero's name").fill(name);
  await page.getByRole('button', { name: /^(Join|Add to) the party$/ }).click();
  await expect(page.getByRole('heading', { level: 1, name, exact: true })).toBeVisible();
}

/** From the page that offers heroes, through the builder with the class's suggested build, to the hero's sheet. */
export async function buildHero(page: Page, { name, className }: { name: string; className: string }): Promise<void> {
  await startHero(page, className);
  await takeSuggestion(page);
  await finishHero(page, name);
}

/** From a page with a "Level up" link, such as the sheet: spends the points as suggested, and ends on the sheet. */
export async function levelUp(page: Page): Promise<void> {
  await page.getByRole('link', { name: 'Level up' }).click();
  await takeSuggestion(page);
  await stepButton(page, 'Review').click();
  await page.getByRole('button', { name: 'Level up', exact: true }).click();
  await expect(page.getByRole('tablist', { name: 'Parts of the sheet' })).toBeVisible();
}
