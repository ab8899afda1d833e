// Every view at several sizes in both languages. SHESH_PICTURES keeps a screenshot of each.
import assert from 'node:assert/strict';
import { readdir } from 'node:fs/promises';
import { DESKTOP, IS_FULL, PHONE, SIDEWAYS, brokenWords, folder, scenario } from './support.js';

const UNTRANSLATED = /\b(shesh|PR|XGID\S*|GNU BG|Anki|SGF|Enter|EN|North|South|bar|off|\S*mat|txt|sgf|xg)(?!\w)/g;
const SMALLER = [[568, 320], ...(IS_FULL ? [[640, 360], [667, 375], [740, 360], [320, 568]] : [])].map(([width, height]) => ({ width, height }));
const matches = (await readdir(`${folder}/matches`)).map((name) => `${folder}/matches/${name}`);

// Runs in the page. Only the panel may scroll, and only up and down.
function cutOff() {
  const outside = [...document.querySelectorAll('body *:not(svg *)')].filter((element) => {
    const { left, right, top, bottom } = element.getBoundingClientRect();
    return left < -1 || right > innerWidth + 1 || (!element.closest('#panel *') && (top < -1 || bottom > innerHeight + 1));
  });
  const overfull = [...document.querySelectorAll('#panel, nav, button, .player, .player span, td, th')].filter((each) => each.scrollWidth > each.clientWidth + 1);
  return [...outside, ...overfull].map((element) => element.outerHTML.slice(0, 80)).slice(0, 5);
}

for (const locale of ['en', 'he']) {
  scenario(`nothing is cut off, in ${locale}`, async (tab) => {
    const faults = [];
    async function look(view, ...together) {
      for (const size of [DESKTOP, PHONE, SIDEWAYS, ...SMALLER]) {
        await tab.page.setViewportSize(size);
        await tab.$('#panel').evaluate((panel, first) => panel.scrollTo(0, first ? panel.querySelector(first).offsetTop : 0),
          size !== DESKTOP && { why: '#alternatives .findings', scores: '#alternatives .findings', filters: '#scope', matches: '#review h2' }[view]);
        await tab.picture(`${view}-${locale}-${size.width}`);
        for (const check of [cutOff, brokenWords]) faults.push(...(await tab.page.evaluate(check)).map((what) => `${view} at ${size.width}: ${what}`));
        for (const selector of SMALLER.includes(size) ? [] : together) {
          const { y, height } = await tab.$(selector).first().boundingBox();
          assert.ok(y + height <= size.height, `${selector} needs scrolling in ${view} at ${size.width}`);
        }
        if (view === 'profile') continue;
        const { width, height } = await tab.$('#board').boundingBox();
        assert.ok(size.height < 400 ? height >= 0.85 * size.height : width > 0.95 * Math.min(size.width, size.height), `the board at ${size.width}`);
        for (const line of ['#top-player', '#bottom-player']) assert.match(await tab.text(line), /\d.*·.*\d/);
      }
      if (locale === 'he') assert.doesNotMatch((await tab.text('body')).replace(UNTRANSLATED, ''), /[a-z]{2}/i);
    }

    assert.equal(await tab.page.evaluate(() => document.dir), locale === 'he' ? 'rtl' : '');
    await look('first', '#new-form button');
    await tab.start({ seed: 3, level: 'expert' });
    await tab.type('24/21 13/11');
    await tab.click('#actions [value=roll]');
    await tab.click('#actions [value=hint]');
    await look('play', '#hint tr.good');
    await tab.open('#position/XGID=aBdBDDC-------a--b-c-bb---:0:0:1:00:5:3:0:7:10');
    await look('position', '#situation');
    await tab.click('#profile-tab');
    await tab.upload(...matches);
    await look('profile', '#reminder');
    await tab.click('#remind-later');
    await tab.click('#review-tab');
    await look('matches');
    await tab.click('#next-mistake');
    await look('review', '#decision');
    await tab.click('#alternatives button');
    await look('why');
    if (IS_FULL) await tab.click('#alternatives button:last-of-type').then(() => look('scores'));
    await tab.click('#practice-tab');
    await look('practice', '#answers');
    await tab.click('#scope summary');
    await look('filters');
    assert.equal(faults.join('\n'), '');
    await tab.click('#language');
    await tab.$(`html[lang=${locale === 'he' ? 'en' : 'he'}]`).waitFor();
  }, { locale });
}
