// Every view at three sizes in both languages. It leaves a screenshot of each.
import assert from 'node:assert/strict';
import { readFile, readdir } from 'node:fs/promises';
import { test } from 'node:test';
import { HEBREW } from '../../apps/shesh/web/strings.js';
import { DESKTOP, PHONE, SIDEWAYS, folder, scenario } from './support.js';

const PAGES = ['apps/shesh/web', 'study/web'].map((path) => new URL(`../../${path}/`, import.meta.url));
const UNTRANSLATED = /\b(shesh|PR|XGID\S*|GNU BG|Anki|Enter|EN|North|South|bar|off|\S*mat|txt|sgf|xg)(?!\w)/g;
const matches = (await readdir(`${folder}/matches`)).map((name) => `${folder}/matches/${name}`);

test('every phrase in the scripts has its Hebrew, with the same blanks', async () => {
  const blanks = (phrase) => phrase?.match(/\{\w+\}/g)?.sort();
  for (const pages of PAGES) {
    for (const name of (await readdir(pages, { recursive: true })).filter((path) => /^(?!report\/).*\.js$/.test(path))) {
      for (const [, phrase] of (await readFile(new URL(name, pages), 'utf8')).matchAll(/\bt\('(.*?)'/g)) assert.ok(HEBREW[phrase], phrase);
    }
  }
  for (const [english, hebrew] of Object.entries(HEBREW)) assert.deepEqual(blanks(hebrew), blanks(english));
});

// Runs in the page. Only the panel may scroll, and only up and down.
function cutOff() {
  const outside = [...document.querySelectorAll('body *:not(svg *)')].filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1 || (!element.closest('#panel *') && (top < -1 || bottom > innerHeight + 1));
  });
  const overfull = [...document.querySelectorAll('#panel, nav, button, .player')].filter((each) => each.scrollWidth > each.clientWidth + 1);
  return [...outside, ...overfull].map((element) => element.outerHTML.slice(0, 80));
}

for (const locale of ['en', 'he']) {
  scenario(`nothing is cut off, in ${locale}`, async (tab) => {
    async function look(view, ...together) {
      for (const size of [DESKTOP, PHONE, SIDEWAYS]) {
        await tab.page.setViewportSize(size);
        await tab.$('#panel').evaluate((panel, first) => panel.scrollTo(0, first ? panel.querySelector(first).offsetTop : 0),
          size !== DESKTOP && { why: '#alternatives .findings', matches: '#review h2' }[view]);
        await tab.page.screenshot({ path: `${folder}/${view}-${locale}-${size.width}.png` });
        assert.deepEqual(await tab.page.evaluate(cutOff), [], view);
        for (const selector of together) {
          const { y, height } = await tab.$(selector).first().boundingBox();
          assert.ok(y + height <= size.height, `${selector} needs scrolling in ${view} at ${size.width}`);
        }
        if (view !== 'profile') assert.ok((await tab.$('#board').boundingBox()).width > Math.min(size.width, size.height) * 0.95);
      }
      if (locale === 'he') assert.doesNotMatch((await tab.text('body')).replace(UNTRANSLATED, ''), /[a-z]{2}/i);
    }

    assert.equal(await tab.page.evaluate(() => document.dir), locale === 'he' ? 'rtl' : '');
    await look('first', '#new-form button');
    await tab.start({ seed: 3 });
    await tab.type('24/21 13/11');
    await tab.click('#actions [value=roll]');
    await tab.click('#actions [value=hint]');
    await look('play', '#hint table');
    await tab.open('#position/XGID=aBdBDDC-------a--b-c-bb---:0:0:1:00:5:3:0:7:10');
    await look('position', '#situation');
    await tab.click('#profile-tab');
    await tab.upload(...matches);
    await look('profile', '#reminder');
    await tab.click('#remind-later');
    await tab.click('#review-tab');
    await look('matches');
    await tab.click('#next-mistake');
    await look('review', '#alternatives table');
    await tab.click('#alternatives button');
    await look('why');
    await tab.click('#practice-tab');
    await look('practice', '#answers');
    await tab.click('#language');
    await tab.$(`html[lang=${locale === 'he' ? 'en' : 'he'}]`).waitFor();
  }, { locale });
}
