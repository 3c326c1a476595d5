import type { Page } from '@playwright/test';
import { expect, expectAccessible, test } from './support';
import { button, closeDialog, confirm, goTo, log, openSample } from './support/play';

/** A debug build on a busy machine plays only a few fights a second. */
const SLOWLY = { timeout: 120_000 };

/** Adds the first creature in the list, and returns its name. */
async function pickFoe(gm: Page) {
  const first = gm.getByRole('dialog', { name: 'Add a foe' }).getByRole('listitem').first();
  const name = await first.locator('span').first().innerText();
  await first.getByRole('button').click();
  return name;
}

for (const game of ['hoe', 'fofl'] as const) {
  test(`${game}: the GM builds an encounter, tunes it and starts it`, async ({ table, laptop: gm }) => {
    test.slow();
    await openSample(gm, table, game);
    await expect(gm.getByText(/^Victory \S+%/)).toBeVisible(SLOWLY);

    await goTo(gm, 'Prepare');
    await expect(gm.getByText('No encounters yet')).toBeVisible();
    await expectAccessible(gm);
    await button(gm, 'New encounter').click();
    const foe = await pickFoe(gm);
    await gm.getByRole('textbox', { name: 'Name of the encounter' }).fill('Žofie’s <b>ambush</b>');

    const verdict = gm.getByRole('region', { name: 'Verdict' });
    const field = (name: string) => gm.getByRole('spinbutton', { name: `${name} of ${foe}` });
    const foes = () => Promise.all(['Number', 'Health', 'Power'].map((name) => field(name).inputValue()));
    await field('Health').fill('10');
    await field('Power').fill('10');
    await expect(verdict.getByRole('heading')).toHaveText(/^(Trivial|Easy)/, SLOWLY);
    await field('Health').fill('1000');
    await field('Power').fill('1000');
    await field('Number').fill('8');
    await expect(verdict.getByRole('heading')).toHaveText(/^Hopeless/, SLOWLY);
    await expect(verdict).toHaveAttribute('aria-busy', 'false', SLOWLY);
    const cancelled = gm.waitForRequest((it) => it.method() === 'DELETE' && it.url().includes('/simulations/'));
    await button(verdict, 'Stop').click();
    await cancelled;
    await expect(verdict).toContainText(/From [\d,]+ fights/);
    await expect(gm.getByRole('img', { name: 'How long the fights lasted' })).toBeVisible();
    await expectAccessible(gm);

    await button(verdict, 'Read a wipe').click();
    await expect(gm.getByRole('region', { name: 'The fight’s log' })).toContainText(foe, SLOWLY);
    await closeDialog(gm);

    await field('Number').fill('3');
    await button(gm, 'Tune it').click();
    await button(gm, 'Easy').click();
    await button(gm, 'Propose foes').click();
    await expect(gm.getByRole('list', { name: 'Proposals' })).toBeVisible({ timeout: 300_000 });
    await expectAccessible(gm);
    const proposal = gm.getByRole('listitem').filter({ has: button(gm, 'Change their strength') });
    const [, health = '100', power = '100'] = /(\d+)% health and (\d+)% power/.exec(await proposal.innerText()) ?? [];
    await confirm(gm, 'Change their strength');
    expect(Number(power)).toBeLessThan(1000);
    expect(await foes()).toEqual(['3', health, power]);
    await expect(verdict.getByRole('heading')).toHaveText(/^(Trivial|Easy|Fair|Hard)/, SLOWLY);

    await gm.getByRole('link', { name: 'All encounters' }).click();
    await expect(gm.getByRole('list', { name: 'Encounters' })).toContainText(/Victory \S+%/, SLOWLY);
    await expectAccessible(gm);
    await gm.getByRole('link', { name: 'A row of fights' }).click();
    await gm.getByLabel('Add a fight').selectOption({ label: 'Žofie’s <b>ambush</b>' });
    await gm.getByLabel('Add a fight').selectOption({ index: 1 });
    await expect(gm.getByText('The party wins the whole row')).toBeVisible(SLOWLY);
    await expectAccessible(gm);

    await gm.getByRole('link', { name: 'Žofie’s <b>ambush</b>' }).first().click();
    await expect(field('Number')).toBeVisible();
    await gm.reload();
    await expect(field('Number')).toBeVisible();
    expect(await foes()).toEqual(['3', health, power]);
    await button(gm, 'Start the fight').click();
    await expect(gm.getByRole('heading', { name: 'Round 1', level: 1 })).toBeVisible(SLOWLY);
    const order = gm.getByRole('list', { name: 'Order of turns' }).last();
    await expect(order.getByRole('listitem').filter({ hasText: foe })).toHaveCount(3);
    await expect(log(gm)).toContainText('A fight begins.');
    await expect(gm.getByText('Victory from here').locator('..')).toContainText('%', SLOWLY);
    await expectAccessible(gm);
  });
}
