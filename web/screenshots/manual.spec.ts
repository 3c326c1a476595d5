// The pictures in docs/. Run `npm run screenshots` after building the client and the program.
import { expect, test } from '../e2e/support';
import { button, log, openSample } from '../e2e/support/play';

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
