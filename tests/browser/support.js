// What the browser tests share. tests/cli/test_browser.py starts the server and sets the variables.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { chromium } from 'playwright-core';

export const { SHESH_URL: url, SHESH_FOLDER: folder } = process.env;
export const DESKTOP = { width: 1280, height: 800 }, PHONE = { width: 390, height: 844 }, SIDEWAYS = { width: 844, height: 390 };
export const IS_FULL = Boolean(process.env.SHESH_FULL_TESTS);

let browser, unfinished = 0;

export async function engine(route, request) {
  const answer = await (await fetch(`${url}api/${route}`, { method: 'POST', body: JSON.stringify(request) })).json();
  assert.equal(answer.error, undefined);
  return answer;
}

export class Tab {
  questions = [];
  agrees = true;

  constructor(page, crashes) {
    this.page = page;
    this.crashes = crashes;
    page.setDefaultTimeout(20000);
    page.on('pageerror', (error) => crashes.push(error.stack));
    page.on('dialog', (dialog) => {
      this.questions.push(dialog.message());
      return this.agrees ? dialog.accept() : dialog.dismiss();
    });
  }

  async another(address = '') {
    const tab = new Tab(await this.page.context().newPage(), this.crashes);
    await tab.open(address);
    return tab;
  }

  async settled() {
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve))).catch(() => {}); // it may be reloading
    await this.page.waitForFunction(() => document.body?.ariaBusy === 'false', null, { polling: 5, timeout: 60000 });
  }

  async after(deed) {
    await deed;
    await this.settled();
  }

  $ = (selector) => this.page.locator(selector);
  text = (selector) => this.$(selector).first().innerText();
  button = (name) => this.page.getByRole('button', { name, exact: true });
  open = (address) => this.after(this.page.goto(`${url}${address}`));
  reload = () => this.after(this.page.reload());
  click = (selector) => this.after(this.$(selector).first().click());
  press = (name) => this.after(this.button(name).click());
  key = (key) => this.after(this.page.keyboard.press(key));
  choose = (selector, value) => this.after(this.$(selector).selectOption(value));
  place = (number) => this.click(`[data-place="${number}"]`);
  saved = () => this.page.evaluate(() => JSON.parse(localStorage.getItem('shesh.game')));
  address = () => decodeURIComponent(new URL(this.page.url()).hash);
  upload = (...files) => this.after(this.$('section:visible .drop input').setInputFiles(files));
  cells = (selector) => this.$(`${selector} tr:has(td)`).evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.innerText)));

  async type(text) {
    await this.$('.typed input:visible').fill(text);
    await this.key('Enter');
  }

  // The page has answered the first click before the second comes, which lands on `second`.
  async doubleClick(first, second = first) {
    for (const [target, clickCount] of [[first, 1], [second, 2]]) {
      await target.hover();
      await this.page.mouse.down({ clickCount });
      await this.after(this.page.mouse.up({ clickCount }));
    }
  }

  async picture(name) {
    if (process.env.SHESH_PICTURES) await this.page.screenshot({ path: `${folder}/${name}.png` });
  }

  async start(settings) {
    await this.$('#settings').evaluate((details) => (details.open = true));
    for (const [name, value] of Object.entries(settings)) {
      const field = this.$(`#new-form [name=${name}]`);
      await (['seed', 'from'].includes(name) ? field.fill(`${value}`) : field.selectOption(`${value}`));
    }
    await this.click('#new-form button');
  }

  async downloaded(deed) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), deed()]);
    return { name: download.suggestedFilename(), mimeType: 'text/plain', buffer: await readFile(await download.path()) };
  }

  async matchCount() {
    await this.click('#profile-tab');
    return Number((await this.text('#profile')).match(/Matches: (\d+)/)?.[1] ?? 0);
  }

  // Puts a browser's storage back as a release left it.
  async restore(fixture) {
    const stored = JSON.parse(await readFile(new URL(`../fixtures/${fixture}`, import.meta.url), 'utf8'));
    await this.page.goto(`${url}api/health`);
    await this.page.evaluate(async ({ localStorage: items, version, entries, reviews }) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      Object.assign(localStorage, items);
      await done(indexedDB.deleteDatabase('shesh'));
      const opening = indexedDB.open('shesh', version);
      opening.onupgradeneeded = () => {
        const stores = ['entries', 'reviews'].map((name) => opening.result.createObjectStore(name));
        for (const [id, entry] of Object.entries(entries)) {
          stores[0].put(entry, id);
          stores[1].put(Uint8Array.from(atob(reviews[id]), (letter) => letter.charCodeAt(0)).buffer, id);
        }
      };
      (await done(opening)).close();
    }, stored);
    await this.open('');
  }

  async fail(route, times = 1) {
    await this.page.route(`**/api/${route}`, (request) => request.abort(), { times });
  }

  // Returns what lets the answer through.
  async hold(route) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(`**/api/${route}`, (request) => released.then(() => request.continue()).catch(() => {}), { times: 1 });
    return release;
  }

  // Reads the checkers back from the drawing, as the engine lists them.
  board = (bottomSeat) => this.$('#board').evaluate((board, seat) => {
    const sides = [Array(26).fill(0), Array(26).fill(0)];
    const places = [...board.querySelectorAll('.place')].map((place) => [Number(place.dataset.place), place.getBBox()]);
    for (const piece of board.querySelectorAll('[class^=seat-]')) {
      const { e: x, f: y } = piece.transform.baseVal[0].matrix;
      const side = piece.classList.contains(`seat-${seat}`) ? 0 : 1;
      const [place] = places.find(([, box]) => x > box.x && x < box.x + box.width && y >= box.y && y <= box.y + box.height) ?? [];
      sides[side][piece.classList.contains('off') ? 0 : place >= 25 ? 25 : side ? 25 - place : place] += piece.textContent ? piece.textContent - 4 : 1;
    }
    return sides;
  }, bottomSeat);
}

export function scenario(name, steps, options = {}) {
  unfinished++;
  test(name, async (running) => {
    browser ??= await chromium.launch({ executablePath: process.env.SHESH_CHROMIUM });
    const context = await browser.newContext({ viewport: DESKTOP, reducedMotion: 'reduce', locale: 'en', ...options });
    const tab = new Tab(await context.newPage(), []);
    try {
      await tab.open('');
      await steps(tab, running);
      assert.deepEqual(tab.crashes, []);
    } finally {
      await (--unfinished === 0 ? browser : context).close();
    }
  });
}

// Stories that share one page, which is much quicker than a page each. Each must leave no trap for the next.
export const stories = (name, all, options) => scenario(name, async (tab, context) => {
  for (const [story, steps] of Object.entries(all)) await context.test(story, () => steps(tab));
}, options);

// Runs in the page: the words that are broken between two lines.
export function brokenWords() {
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), range = new Range(), broken = [];
  for (let node; (node = texts.nextNode());) {
    for (const { 0: word, index } of node.parentElement.closest('code, script') ? [] : node.data.matchAll(/[\p{L}\d/*_]{2,}/gu)) {
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size > 1) broken.push(word);
    }
  }
  return broken;
}

export const matchFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });
export const SHORT_MATCH = matchFile('short.txt',
  '3 point match\nGame 1\n<img src=x> : 0   South : 0\n1) 31: 8/5 6/5   42: 6/2 6/4\n2) Doubles => 2   Drops\nWins 1 point\n');
export const shortMatchOf = (name) => matchFile(`${name}.txt`, `${SHORT_MATCH.buffer}`.replace('<img src=x>', name));
export const OPENING = 'XGID=-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10';
