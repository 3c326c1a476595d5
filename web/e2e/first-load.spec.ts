import { expect, expectAccessible, expectLightFirstLoad, test } from './support';

test("the host's link opens on a phone over plain HTTP, light and accessible in both themes", async ({
  table,
  phone,
}) => {
  await expectLightFirstLoad(phone, table.hostLink);
  await expect(phone.getByRole('heading', { level: 1 })).toBeVisible();
  expect(await phone.evaluate(() => isSecureContext)).toBe(false);

  await expectAccessible(phone);
  await phone.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(phone);
});
