import type { Page } from '@playwright/test';

/** Collects every API answer and live update that this page is sent from now on. Call the result for all of it so far. */
export function overhear(page: Page): () => Promise<string> {
  const heard: Promise<string>[] = [];
  page.on('websocket', (socket) => {
    socket.on('framereceived', ({ payload }) => heard.push(Promise.resolve(payload.toString())));
  });
  page.on('response', (response) => {
    // An answer that the page no longer wants has no body to read.
    if (response.url().includes('/api/')) heard.push(response.text().catch(() => ''));
  });
  return async () => (await Promise.all(heard)).join('\n');
}
