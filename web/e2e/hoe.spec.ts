import { expect, expectAccessible, PHONE, test } from './support';
import { buildHero, finishHero, joinAs, levelUp, startHero, stepButton, takeSuggestion } from './support/heroes';
import {
  addCreatures,
  button,
  closeDialog,
  confirm,
  goTo,
  healthOf,
  invitation,
  log,
  newCampaign,
  openSample,
  override,
  question,
  rollFaces,
  take,
  useRealDice,
} from './support/play';

const ORC = 'Orc Raider';

test('a GM and two phones play a night, and find it all in place after a crash', async ({ table, laptop, device }) => {
  test.slow();
  const [gm, mage, warrior] = [laptop, await device(PHONE), await device(PHONE)];

  await test.step('join, and build a mage and a warrior (H10, H17)', async () => {
    await newCampaign(gm, table, 'The Long Road', 'Howl of Eternity');
    const link = await invitation(gm);
    await joinAs(mage, link, 'Ann');
    expect(await mage.evaluate(() => isSecureContext)).toBe(false);
    await expectAccessible(mage);
    await startHero(mage, 'Mage');
    await expectAccessible(mage);
    await takeSuggestion(mage);
    await stepButton(mage, 'Stats').click();
    await expectAccessible(mage);
    await finishHero(mage, 'Wren');
    await expectAccessible(mage);
    await joinAs(warrior, link, 'Bob');
    await buildHero(warrior, { name: 'Tor', className: 'Warrior' });
    for (const page of [mage, warrior]) await goTo(page, 'My turn');
    for (const page of [gm, mage, warrior]) await useRealDice(page);
  });

  await test.step('take an orc by surprise (H21)', async () => {
    await addCreatures(gm, ORC);
    // Fixed here, so that the story does not hang on the starter pack's numbers.
    await override(gm, ORC, 'Health', 500);
    await override(gm, ORC, 'Attack', 10);
    await override(gm, ORC, 'Damage', 30);
    await override(gm, 'Wren', 'Dodge', 10);
    await override(gm, 'Wren', 'Concentration', 0);
    await expectAccessible(gm);
    await button(gm, 'Surprise, order, practice…').click();
    await gm.getByText('The party sneaks up').click();
    await expectAccessible(gm);
    await confirm(gm, 'Start the fight');
    await expect(question(mage, /Stealth for Wren/)).toBeVisible();
    await expectAccessible(mage);
    await rollFaces(mage, /Stealth for Wren/, 6, 6);
    await rollFaces(warrior, /Stealth for Tor/, 6, 6);
    await rollFaces(gm, /Perception for Orc/, 1, 1);
    await expect(log(gm)).toContainText('Tor takes them by surprise.');
    await expect(gm.getByText('Surprised')).toBeVisible();
  });

  await test.step('start a spell, and attack with real dice (H24, H41)', async () => {
    await expect(mage.getByRole('heading', { name: 'Wren’s turn' })).toBeVisible();
    await expectAccessible(mage);
    await take(mage, 'Fire Bolt', ORC);
    await rollFaces(mage, /Magic for Wren/, 6, 6);
    await expect(gm.getByText('Casting Fire Bolt')).toBeVisible();
    await take(warrior, 'Attack', ORC);
    await rollFaces(warrior, /Attack for Tor/, 20);
    await rollFaces(gm, /for Orc/, 1);
    await expect(log(warrior)).toContainText(`A critical hit on ${ORC}!`);
    await button(log(warrior), /^Attack \d+/).click();
    await expect(warrior.getByText('Rolled with real dice.')).toBeVisible();
    await closeDialog(warrior);
    await expect(healthOf(warrior, ORC)).toHaveCount(0);
  });

  const unhurt = await healthOf(mage, 'Wren').getAttribute('aria-valuemax');

  await test.step('choose a defence, and have the spell interrupted (H25, H42)', async () => {
    await take(gm, 'Attack', 'Wren');
    await expect(question(warrior, 'Waiting for Wren')).toBeVisible();
    await expectAccessible(mage);
    await expectAccessible(gm);
    await button(question(mage, 'How does Wren defend?'), /^Dodge/).click();
    await rollFaces(gm, /Attack for Orc/, 20);
    await rollFaces(mage, /Dodge for Wren/, 10);
    await rollFaces(mage, /Concentration for Wren/, 6, 6);
    await expect(log(gm)).toContainText("Wren's Fire Bolt is interrupted.");
    await expect(healthOf(mage, 'Wren')).not.toHaveAttribute('aria-valuenow', `${unhurt}`);
    await expect(gm.getByText('Casting Fire Bolt')).toHaveCount(0);
  });

  await test.step('undo it (HX-24)', async () => {
    await button(gm, 'Undo').click();
    await expect(healthOf(mage, 'Wren')).toHaveAttribute('aria-valuenow', `${unhurt}`);
    await expect(gm.getByText('Casting Fire Bolt')).toBeVisible();
    await button(gm, 'Redo').click();
    await expect(gm.getByText('Casting Fire Bolt')).toHaveCount(0);
  });

  await test.step('win, and level up (H15, H33)', async () => {
    await override(gm, ORC, 'Health', 1);
    await button(mage, 'End turn').click();
    await take(warrior, 'Attack', ORC);
    await rollFaces(warrior, /Attack for Tor/, 20);
    await rollFaces(gm, /for Orc/, 1);
    await expect(log(gm)).toContainText('The party wins in round 2.');
    await button(gm, 'Change it…').click();
    await gm.getByRole('spinbutton', { name: 'Experience' }).fill('2000');
    await confirm(gm, 'Give it');
    await goTo(mage, 'Sheet');
    await levelUp(mage);
    await expect(mage.getByText(/^Level 2 Mage/).first()).toBeVisible();
  });

  await test.step('kill the server with a question open, and restart it', async () => {
    await button(gm, 'Ask for a roll').click();
    await gm.getByLabel('What to roll').selectOption({ label: 'Perception' });
    await button(gm.getByRole('dialog'), 'Tor').click();
    await confirm(gm, 'Ask');
    await expect(question(warrior, /Perception for Tor/)).toBeVisible();
    const wounded = await healthOf(gm, 'Wren').getAttribute('aria-valuetext');
    const wholeLog = async () => {
      await button(log(gm), 'Show earlier').click();
      await expect(button(log(gm), 'Show earlier')).toHaveCount(0);
      return log(gm).innerText();
    };
    const story = await wholeLog();
    expect(story).toContain('Wren joins the party');

    await table.kill();
    await expect(warrior.getByText('The link to the table is lost.')).toBeVisible();
    await table.start();
    await gm.reload();
    expect(await wholeLog()).toBe(story);
    await expect(healthOf(gm, 'Wren')).toHaveAttribute('aria-valuetext', `${wounded}`);
    // The phone finds its way back by itself.
    await expect(warrior.getByText('The link to the table is lost.')).toHaveCount(0);
    await rollFaces(warrior, /Perception for Tor/, 3, 4);
    await expect(log(gm)).toContainText('Tor rolls Perception.');
    await mage.reload();
    await mage.getByRole('tab', { name: 'Timeline' }).click();
    await expect(mage.getByText('Wren reaches level 2!')).toBeVisible();
    await expect(mage.getByText('Wren grows: ')).toBeVisible();
  });
});

test('a GM who has read nothing plays the sample fight alone', async ({ table, laptop: gm }) => {
  await openSample(gm, table, 'hoe');
  await button(gm, 'Start the fight').click();
  await expect(gm.getByRole('heading', { level: 1, name: 'Round 1' })).toBeVisible();
  await take(gm, 'Attack', ORC);
  await expect(log(gm)).toContainText(`Brannoch Dunn attacks ${ORC}`);
  await expect(gm.getByRole('heading', { name: 'Pip Underlatch’s turn' })).toBeVisible();
});
