import type { Browser, BrowserContext, BrowserContextOptions } from '@playwright/test';

export const LAPTOP: BrowserContextOptions = { viewport: { width: 1440, height: 900 } };
export const PHONE: BrowserContextOptions = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

/** A device with cookies of its own. Uncaught errors and policy violations on any of its pages are added to `faults`. */
export async function openDevice(
  browser: Browser,
  options: BrowserContextOptions,
  faults: string[],
): Promise<BrowserContext> {
  const device = await browser.newContext({ reducedMotion: 'reduce', ...options });
  device.on('weberror', (fault) => faults.push(fault.error().stack || fault.error().message));
  await device.exposeFunction('reportViolation', (violation: string) => faults.push(violation));
  await device.addInitScript(`
    addEventListener('securitypolicyviolation', (event) =>
      reportViolation('The content security policy blocked ' + event.blockedURI + ' (' + event.violatedDirective + ')'));
  `);
  return device;
}
