import { expect, expectAccessible, test } from './support';
import { joinAs } from './support/heroes';
import { button, closeDialog, goTo, invitation, newCampaign, openSample, question, take } from './support/play';

test('the Odds page charts and compares rolls, on a laptop and on a phone', async ({ table, laptop, phone }) => {
  await newCampaign(laptop, table, 'Thursdays', 'Howl of Eternity');
  await joinAs(phone, await invitation(laptop), 'Ann');

  for (const page of [laptop, phone]) {
    await goTo(page, 'Odds');
    await page.getByLabel('Roll 1', { exact: true }).fill('d20');
    await page.getByLabel('Roll 2', { exact: true }).fill('D20 ADV');
    await expect(page.getByText('Mean 13.83')).toBeVisible();
    await page.getByRole('tab', { name: 'At least' }).click();
    await expect(page.getByRole('img', { name: 'The chance of rolling at least each total' })).toBeVisible();
    await page.getByText('Show as a table').click();
    await expect(page.getByRole('row', { name: /^11 / }).getByRole('cell')).toHaveText(['50%', '75%']);
    await page.getByRole('tab', { name: 'At most' }).click();
    await page.getByRole('spinbutton', { name: 'At most' }).fill('10');
    await expect(page.getByText('1d20 adv: 25%')).toBeVisible();

    await button(page, 'Compare another').click();
    await page.getByLabel('Roll 3', { exact: true }).fill('10000d6');
    await expect(page.getByText('too many possible results')).toBeVisible();
    for (const colorScheme of ['dark', 'light'] as const) {
      await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
      await expectAccessible(page);
    }
    await button(page, 'Remove Roll 3').click();
    await expect(page.getByText('too many possible results')).toHaveCount(0);
  }

  await laptop.keyboard.press('Control+k');
  await laptop.getByRole('dialog').getByRole('combobox').fill('3d6+1');
  await laptop.getByRole('option', { name: /Odds of 3d6\+1/ }).click();
  await expect(laptop.getByText('Mean 11.5')).toBeVisible();
});

test('attacks, defences and checks come with their odds, and a veil keeps them back (P9)', async ({
  table,
  laptop: gm,
  phone,
}) => {
  await openSample(gm, table, 'hoe');
  await joinAs(phone, await invitation(gm), 'Ann');
  await button(phone, /Brannoch/)
    .first()
    .click();

  await goTo(phone, 'Sheet');
  await button(phone, /^Athletics \+/).click();
  await expect(phone.getByRole('table', { name: 'Chance to pass' }).getByRole('cell')).toHaveCount(5);
  await expectAccessible(phone);
  await closeDialog(phone);

  await button(gm, 'Ask for a roll').click();
  await button(gm.getByRole('dialog'), 'Whole party').click();
  await gm.getByLabel('What to roll').selectOption('Stealth');
  await gm.getByRole('spinbutton', { name: 'Difficulty' }).fill('0');
  await expect(
    gm
      .getByRole('row', { name: /^Brannoch/ })
      .getByRole('cell')
      .first(),
  ).toHaveText('100%');
  await expectAccessible(gm);
  await closeDialog(gm);

  await button(gm, /^Start (a|the) fight/)
    .first()
    .click();
  await goTo(phone, 'My turn');
  await expect(button(phone.locator('[data-turn]'), 'Attack')).toHaveAccessibleDescription(
    /\d+% to hit.*plain level 1 foe/,
  );
  await expect(button(gm.locator('[data-turn]'), 'Attack')).toHaveAccessibleDescription(/\d+–\d+% to hit/);
  await take(phone, 'Attack');
  await expect(phone.getByRole('dialog')).toContainText('against a plain level 1 foe');
  await expectAccessible(phone);
  await closeDialog(phone);

  await take(phone, 'Escape');
  await expect(question(gm, /tries to escape/).getByRole('table', { name: 'Chance to pass' })).toBeVisible();
  await gm.getByLabel('Your answer').fill('1000');
  await button(gm, 'Answer').click();
  await expect(phone.getByText('needs 1000 to get away (chance: 0%)').first()).toBeAttached();

  for (const next of ['Maren', 'Ilvarin', 'Orc Raider']) {
    await button(gm, /^End (the )?turn/).click();
    await expect(gm.getByRole('heading', { name: new RegExp(`^${next}.*’s turn`) })).toBeVisible();
  }
  // The failed escape leaves him off guard for one attack.
  await take(gm, 'Attack', 'Brannoch');
  await expect(gm.getByRole('heading', { name: /^Goblin.*’s turn/ })).toBeVisible();
  await take(gm, 'Attack', 'Brannoch');
  await expect(button(question(phone, /defend/), /Defensive Maneuvers/)).toContainText(/Advised.*\d+% to stop/);
  await expectAccessible(phone);
});
