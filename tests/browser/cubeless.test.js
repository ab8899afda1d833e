// An XGID that ends in :0 has no cube if we wrote it, and no limit if a user gave it.
import assert from 'node:assert/strict';
import { OPENING, scenario } from './support.js';

const ZERO = OPENING.replace(':31:', ':00:').replace(/10$/, '0');
const NO_CUBE = /the game is played without a cube/;

// Every request about such an ID must say what it means.
function watch(tab) {
  const asked = [];
  tab.page.on('request', (request) => {
    const body = request.postData()?.startsWith('{') ? request.postDataJSON() : {};
    if ((body.position ?? body.from)?.endsWith(':0')) asked.push([request.url().split('/').pop(), Boolean(body.cubeless)]);
  });
  return (...routes) => assert.deepEqual([...new Set(asked.map(String))].sort(), routes.map((route) => `${route},true`));
}

scenario('a pasted :0 has a cube and a warning, and No cube takes it away', async (tab) => {
  await tab.click('#position-tab');
  await tab.$('#paste').fill(ZERO);
  await tab.press('Load');
  assert.match(await tab.text('#verdict'), /Cube action: no double/);
  assert.match(await tab.text('#notice'), /^Warning: .*:0/);
  await tab.click('#situation [name=cubeless]');
  await tab.click('#swap');
  await tab.click('#swap');
  await tab.reload();
  assert.equal(tab.address(), `#position/${ZERO}?cubeless=yes`);
  assert.match(await tab.text('#verdict'), NO_CUBE);
  assert.ok(await tab.$('#notice').isHidden());
  await tab.click('#situation [name=cubeless]');
  assert.equal(tab.address(), `#position/${ZERO}`.replace(/0$/, '10'));
});

scenario('a link says which :0 it means', async (tab) => {
  await tab.open(`#position/${ZERO}`);
  assert.match(await tab.text('#verdict'), /Cube action/);
  assert.match(await tab.text('#notice'), /:0/);
  await tab.open(`#position/${ZERO}?cubeless=true`);
  assert.match(await tab.text('#verdict'), NO_CUBE);
});

scenario('a game without a cube has none in its hints, its address or a game from there', async (tab) => {
  const check = watch(tab);
  await tab.start({ seed: 3, cubeless: 'yes' });
  assert.match(tab.address(), /:0\?cubeless=yes$/);
  await tab.press('Hint');
  await tab.press('21 rolls');
  await tab.page.evaluate(() => localStorage.removeItem('shesh.settings'));
  await tab.click('#hint a');
  await tab.press('Start');
  assert.match((await tab.saved()).xgid, /:0$/);
  check('decision', 'game', 'rolls', 'steps');
});

scenario('what the first release stored with :0 still has no cube', async (tab) => {
  const check = watch(tab);
  await tab.restore('version-1/browser-storage.json');
  assert.match(tab.address(), /:0\?cubeless=yes$/);
  await tab.press('Hint');
  await tab.press('Review');
  await tab.press('21 rolls');
  await tab.click('#profile-tab');
  await tab.choose('#player', 'You');
  assert.match(await tab.$('#career td a').first().getAttribute('href'), /:0\?.*cubeless=yes/);
  await tab.page.clock.setFixedTime('2027-01-05'); // the card rests until the 10th
  await tab.click('#practice-tab');
  assert.equal(await tab.text('#due'), 'You: 0 due');
  await tab.page.clock.setFixedTime('2027-01-15');
  await tab.reload();
  await tab.type('24/21 13/11');
  assert.match(await tab.text('#question'), /^Right/);
  assert.ok(await tab.$('#notice').isHidden());
  check('decision', 'rolls', 'show', 'steps');
});
