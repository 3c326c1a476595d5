import { expect, type Page } from '@playwright/test';
import axe from 'axe-core';

/** Fails on anything axe rates serious or critical in the page as it stands. */
export async function expectAccessible(page: Page): Promise<void> {
  // Evaluated, because the content security policy would refuse a script tag.
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>(`axe.run({ resultTypes: ['violations'] })`);
  const findings = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect(findings, `accessibility of ${page.url()}`).toEqual([]);
}
