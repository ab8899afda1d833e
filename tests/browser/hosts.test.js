// node hosts.test.js SITE CHROMIUM FOLDER: the static site gets ready for offline use on any host.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { chromium } from 'playwright-core';

const [site, executablePath, folder] = process.argv.slice(2);
const TYPES = { html: 'text/html', js: 'text/javascript', css: 'text/css' };

// `quirk` may set headers, or answer the request itself.
function onHost(name, quirk, steps) {
  test(name, async () => {
    const server = createServer(async (request, response) => {
      const file = request.url.slice(1).split('?')[0];
      response.setHeader('Cache-Control', 'no-store');
      quirk(file, response);
      if (response.writableEnded) return;
      const body = await readFile(`${site}/${file || 'index.html'}`).catch(() => null);
      response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[(file || 'html').split('.').pop()] ?? 'application/octet-stream' }).end(body);
    }).listen(0, '127.0.0.1');
    await once(server, 'listening');
    const url = `http://127.0.0.1:${server.address().port}/`;
    const browser = await chromium.launch({ executablePath });
    try {
      const page = await browser.newPage({ viewport: { width: 390, height: 844 }, reducedMotion: 'reduce', locale: 'en' });
      page.setDefaultTimeout(120000);
      await page.goto(url);
      await steps(page, url);
      server.close().closeAllConnections();
      await page.goto(`${url}?again#position/XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10`);
      await page.getByText('Cube action: double, take').waitFor(); // from the tables
      await page.getByText('Ready for offline use.').waitFor();
    } finally {
      await browser.close();
      server.close();
    }
  });
}

const installed = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

onHost('a host that sends Vary: Origin', (file, response) => response.setHeader('Vary', 'Origin'), installed);

onHost('a host that redirects index.html', (file, response) => file === 'index.html' && response.writeHead(308, { Location: './' }).end(),
  async (page, url) => {
    await installed(page);
    await page.goto(`${url}index.html`);
    await page.getByText('Choose a match').waitFor();
  });

let isBroken = true, licencesSent = 0;
onHost('a failed download is announced, and tried again without the files that came', (file, response) => {
  if (file === 'engine/bearoff.tables' && isBroken) response.writeHead(503).end();
  if (file === 'engine/LICENSE.txt') licencesSent++;
}, async (page) => {
  await page.getByText('The download for offline use failed.').waitFor();
  assert.ok(await page.getByText('Ready for offline use.').isHidden());
  isBroken = false;
  await page.getByText('Ready for offline use.').waitFor();
  await page.locator('#offline').scrollIntoViewIfNeeded();
  await page.screenshot({ path: `${folder}/offline.png` });
  assert.equal(licencesSent, 1);
});
