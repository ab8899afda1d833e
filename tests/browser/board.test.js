// node board.test.js URL CHROMIUM FOLDER: uses the board as a player would, and leaves screenshots.
import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';

const [url, executablePath, folder] = process.argv.slice(2);
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: 1180, height: 720 }, reducedMotion: 'reduce' });
const problems = [];
page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
page.on('pageerror', (error) => problems.push(error.message));
page.on('dialog', (dialog) => dialog.accept());

const place = (number) => page.locator(`[data-place="${number}"]`);
const action = (name) => page.locator('#actions').getByRole('button', { name });
const status = () => page.locator('#status').innerText();
const picture = (name) => page.screenshot({ path: `${folder}/${name}.png` });

async function answered(route, deed) {
  const [response] = await Promise.all([page.waitForResponse(`**/api/${route}`), deed()]);
  await response.finished();
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(resolve)));
}

async function startMatch() {
  await page.goto(url);
  await action(/./).first().waitFor();
  await page.getByText('New match').click();
  await page.getByLabel('Length').selectOption('1');
  await page.getByLabel('Level').selectOption('casual');
  await page.getByLabel('Seed').fill('3'); // we start, with 32
  await answered('game', () => page.getByRole('button', { name: 'Start' }).first().click());
  await page.getByText('Play your 3-2').waitFor();
}

async function moveByClickDragAndKey() {
  await place(13).click();
  await answered('steps', () => place(11).click());
  await answered('steps', () => place(24).dragTo(place(21)));
  await page.getByText('Your play: 24/21 13/11').waitFor();
  await answered('steps', () => page.keyboard.press('Backspace'));
  await answered('steps', () => place(13).press('Enter')); // only the 3 is left
  await page.getByText('Your play: 13/11 13/10').waitFor();
  await answered('game', () => action('Done').click());
}

async function playToTheEnd() {
  for (let turn = 0; ; turn++) {
    await action(/./).first().waitFor();
    if (/the match/.test(await status())) return;
    if (turn === 3) {
      const address = page.url();
      await page.reload();
      await action('Done').waitFor();
      assert.equal(page.url(), address);
    }
    if (await action('Done').isDisabled()) {
      await action('Hint').click();
      const best = await page.locator('#hint tr.good td').first().innerText();
      if (turn === 4) await picture('play');
      await page.getByLabel('Type a play').fill(best);
      await answered('game', () => page.keyboard.press('Enter'));
    } else {
      await answered('game', () => action('Done').click());
    }
  }
}

async function reviewAFile() {
  await page.getByRole('link', { name: 'Review' }).click();
  const match = '3 point match\nGame 1\n<img src=x> : 0   South : 0\n1) 31: 8/5 6/5   42: 6/2 6/4\n';
  await page.locator('#file').setInputFiles({ name: 'match.txt', mimeType: 'text/plain', buffer: Buffer.from(match) });
  await page.getByText('Game 1, <img src=x>: 8/5 6/5. Best.').waitFor();
  await page.getByRole('button', { name: 'Next mistake' }).click();
  await page.getByText('better is 8/4 6/4').waitFor();
  await picture('review');
}

async function setUpAPosition() {
  await page.setViewportSize({ width: 390, height: 780 });
  await page.goto(`${url}#play/XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10`);
  await page.getByText('Cube action: double, take').waitFor();
  await place(6).click();
  await page.getByText('Cube action: no double').waitFor();
  assert.match(page.url(), /#position\/XGID=--A--AA-/);
  await page.locator('#paste').fill('Position ID: 4HPwATDgc/ABMA\nMatch ID: cIkFAAAAAAAE');
  await page.getByRole('button', { name: 'Load' }).click();
  assert.equal(await page.locator('#verdict tr.good td').first().innerText(), '8/5 6/5');
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  await picture('phone');
}

try {
  await startMatch();
  await moveByClickDragAndKey();
  await playToTheEnd();
  await reviewAFile();
  await setUpAPosition();
  assert.deepEqual(problems, []);
} finally {
  await browser.close();
}
