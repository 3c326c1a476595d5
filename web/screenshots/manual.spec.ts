// The pictures in docs/. Run `npm run screenshots` after building the client and the program.
import { expect, test } from '../e2e/support';
import { joinAs } from '../e2e/support/heroes';
import { button, goTo, invitation, log, openSample } from '../e2e/support/play';

test('a fight', async ({ table, laptop: gm }) => {
  await openSample(gm, table, 'hoe');
  await button(gm, 'Start the fight').click();
  for (let turn = 0; turn < 3; turn++) {
    const answered = gm.waitForResponse(/commands$/);
    await button(gm, 'Play it for me').click();
    await answered;
  }
  await expect(log(gm)).toContainText(/ attacks /);
  await expect(gm.getByText(/Victory from here/i).locator('..')).toContainText('%');
  await gm.evaluate('scrollTo(0, 0)');
  await gm.screenshot({ path: '../docs/fight.png' });
});

test("an adventure's guide, and a player's sheet", async ({ table, laptop: gm, phone }) => {
  await openSample(gm, table, 'fofl', 'Play the sample adventure');
  await joinAs(phone, await invitation(gm), 'Ann');
  await button(phone, /^Play Hildra/).click();
  await expect(phone.getByRole('heading', { level: 1, name: 'Hildra' })).toBeVisible();
  await phone.screenshot({ path: '../docs/sheet.png' });
  await gm.screenshot({ path: '../docs/adventure.png' });
});

test('a homebrew form', async ({ table, laptop: gm }) => {
  await openSample(gm, table, 'hoe');
  await goTo(gm, 'Library');
  await button(gm, 'New entry').click();
  await gm.getByRole('menuitem', { name: 'Item', exact: true }).click();
  const form = gm.getByRole('dialog');
  const fill = (name: string, text: string) => form.getByRole('textbox', { name, exact: true }).fill(text);
  const pick = (name: string, label: string) =>
    form.getByRole('combobox', { name, exact: true }).selectOption({ label });
  await fill('Name', 'Fire sword');
  await fill('Damage', '5');
  await button(form, 'Triggers').click();
  await pick('When', 'When they hit');
  await button(form, 'Only if').click();
  await pick('Condition 1', 'On a critical hit');
  await pick('Add a step', 'Put on an effect');
  await pick('Effect', 'Burning');
  await fill('Strength', '4');
  await expect(form).toContainText(/critical hit.*Burning 4/);
  await button(form, 'Try it against a dummy').click();
  await expect(form).toContainText('attacks The dummy');
  await form.getByRole('textbox', { name: 'Name', exact: true }).focus();
  await form.screenshot({ path: '../docs/homebrew.png' });
});
