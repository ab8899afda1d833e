// node site.test.js SITE CHROMIUM FIREFOX FOLDER: the board from a plain file server, and then from none.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { chromium } from 'playwright-core';

const [site, executablePath, firefox, folder] = process.argv.slice(2);
const TYPES = { html: 'text/html', js: 'text/javascript', css: 'text/css' };
const PATIENCE = 240000; // milliseconds: enough for a busy machine

// Runs in the page: takes every hint, until `isDone` matches the status or `turns` are played.
async function play(page, isDone, turns = Infinity) {
  const found = (selector) => page.querySelector(selector);
  const action = (name) => found(`#actions [value=${name}]:not([hidden])`);
  const settled = async () => {
    do await new Promise((resolve) => setTimeout(resolve, 5)); while (page.body.ariaBusy !== 'false');
    if (!found('#problem').hidden) throw new Error(found('#problem').textContent);
  };
  const press = (element) => settled(element.click());
  await settled();
  if (found('#settings').open) await press(found('#new-form button'));
  for (; turns > 0 && !new RegExp(isDone).test(found('#status').textContent); turns--) {
    if (action('play')?.disabled) {
      await press(action('hint'));
      await press(found('#hint tr.good'));
    }
    await press(found('#actions button:not([hidden])'));
  }
  return found('#status').textContent;
}

// Firefox has no driver here, so a page of ours plays in a frame and reports back.
const HARNESS = `<iframe src="./" width="1100" height="700"></iframe><script>
  onload = () => (${play})(frames[0].document, 'The score is').catch(String)
    .then((result) => fetch('result?' + encodeURIComponent(result)));
</script>`;

const FIRST_MOVE_BYTES = 3e6;
let allowance = Infinity; // a file that it does not cover waits until it is lifted
const methods = new Set();
const server = createServer(async (request, response) => {
  const [, name, query] = request.url.match(/^\/in\/a\/folder\/([^?]*)\??(.*)/) ?? [];
  const file = name || 'index.html';
  const body = file === 'harness.html' ? HARNESS : await readFile(`${site}/${file}`).catch(() => null);
  if (file === 'result') server.emit('result', decodeURIComponent(query));
  methods.add(request.method);
  if (body && body.length > allowance) {
    server.emit('withheld');
    await once(server, 'lifted');
  }
  allowance -= body?.length ?? 0;
  response.writeHead(body ? 200 : 404, { 'Content-Type': TYPES[file.split('.').pop()] ?? 'application/octet-stream' }).end(body);
}).listen(0, '127.0.0.1');
await once(server, 'listening');
const url = `http://127.0.0.1:${server.address().port}/in/a/folder/`;

async function inFirefox() {
  const profile = `${folder}/firefox`;
  await mkdir(profile, { recursive: true });
  await writeFile(`${profile}/user.js`, 'user_pref("ui.prefersReducedMotion", 1);');
  const browser = spawn(firefox, ['--headless', '--no-remote', '--profile', profile, `${url}harness.html`],
    { stdio: 'ignore', env: { ...process.env, HOME: profile } });
  try {
    const [result] = await once(server, 'result', { signal: AbortSignal.timeout(PATIENCE) });
    assert.match(result, /The score is/);
  } finally {
    browser.kill();
    await once(browser, 'exit');
  }
}

async function inChromium(page) {
  const playOn = (...terms) => page.evaluate(`(${play})(document, ...${JSON.stringify(terms)})`);
  page.setDefaultTimeout(PATIENCE);
  let workers = 0;
  page.on('worker', () => workers++);
  await page.addInitScript(() => Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 }));
  page.on('dialog', (dialog) => dialog.accept());

  // A player who lingers over the settings, on a line so slow that the rest never comes.
  allowance = FIRST_MOVE_BYTES;
  await Promise.all([once(server, 'withheld', { signal: AbortSignal.timeout(PATIENCE) }), page.goto(url)]);
  await page.getByLabel('Length').selectOption('3');
  await page.getByLabel('Level').selectOption('expert');
  await page.getByRole('button', { name: 'Start' }).click();
  await page.getByText(/^Play your|^Roll, or double/).waitFor();
  console.log(`${FIRST_MOVE_BYTES - allowance} bytes before the first move`);
  allowance = Infinity;
  server.emit('lifted');

  assert.match(await playOn('the match'), /the match/);
  await page.getByRole('button', { name: 'Review' }).click();
  await page.locator('#alternatives table').waitFor();
  await page.screenshot({ path: `${folder}/site.png` });
  assert.ok(workers >= 4, `${workers} workers, and not one to play and three to analyse`);
  assert.deepEqual([...methods], ['GET']);

  await page.goto(`${url}#position/XGID=-b----E-C---eE---c-e----B-:0:0:1:43:0:0:0:0:10`);
  await page.locator('#verdict table').waitFor();
  await page.getByRole('button', { name: 'Roll out' }).click(); // no search lasts long enough to be stopped
  await page.getByRole('button', { name: 'Stop' }).click();
  await page.getByText('Stopped.').waitFor();

  await page.evaluate(() => navigator.serviceWorker.ready);
  server.close().closeAllConnections();
  await page.goto(`${url}#play`);
  await page.reload();
  await page.locator('#actions').getByRole('button', { name: 'New match' }).click();
  await playOn('The score is', 4);
  assert.ok(await page.locator('#log li').count() >= 3);
  await page.goto(`${url}#position/XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10`);
  await page.getByText('Cube action: double, take').waitFor(); // from the tables
}

await inFirefox();
const browser = await chromium.launch({ executablePath });
try {
  await inChromium(await browser.newPage({ viewport: { width: 1180, height: 720 }, reducedMotion: 'reduce' }));
} finally {
  await browser.close();
  server.close();
}
