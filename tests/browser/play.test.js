// A match against the bot, as a player would play it.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { OPENING, engine, scenario } from './support.js';

const WE_START_WITH_32 = { match: 5, level: 'casual', seed: 3 };
const LAST_ROLL = 'XGID=-A---------------------bb-:0:0:1:21:0:0:0:5:10';
const BOT_WILL_DOUBLE = 'XGID=-------A-A-B-------bb-----:0:0:1:21:0:0:0:0:10';

scenario('a first visit starts nothing, and says how to move', async (tab) => {
  assert.equal(await tab.saved(), null);
  assert.match(await tab.text('#how'), /click a ringed checker/);
  await tab.press('Start');
  assert.match(await tab.text('#top-player'), /shesh \(intermediate\)/);
});

scenario('checkers move by click, drag and space, and Enter confirms', async (tab) => {
  await tab.start(WE_START_WITH_32);
  await tab.place(13);
  await tab.place(11);
  await tab.after(tab.$('[data-place="24"]').dragTo(tab.$('[data-place="21"]')));
  assert.equal(await tab.text('#status'), 'Your play: 24/21 13/11');
  await tab.key('Backspace');
  await tab.$('[data-place="13"]').focus();
  await tab.key('Enter');
  assert.equal(await tab.text('#status'), 'Play your 3-2.');
  await tab.key('Space');
  assert.equal(await tab.text('#status'), 'Your play: 13/11 13/10');
  await tab.key('Enter');
  assert.equal(await tab.text('#log li:last-child'), 'You, 3-2: 13/11 13/10');
});

scenario('an older tab never overwrites the match', async (old) => {
  await old.start(WE_START_WITH_32);
  await old.click('#position-tab');
  const tab = await old.another('#play');
  await tab.type('13/8');
  const { record } = await tab.saved();
  await old.click('#play-tab');
  assert.equal((await old.saved()).record, record);
  assert.equal(await old.text('#log'), await tab.text('#log'));
});

scenario('Start asks before it discards a match, early in a later game too', async (tab) => {
  await tab.start({ from: LAST_ROLL, seed: 1 });
  await tab.press('Done');
  await tab.press('Next game');
  const before = await tab.saved();
  tab.agrees = false;
  await tab.start({ seed: 2 });
  assert.deepEqual(tab.questions, ['Give up the match in progress?']);
  assert.deepEqual(await tab.saved(), before);
});

scenario('a reload keeps the moves of this turn and the settings', async (tab) => {
  await tab.start({ ...WE_START_WITH_32, triple: 'off' });
  await tab.place(13);
  await tab.place(11);
  await tab.reload();
  assert.equal((await tab.board(0))[0][11] + (await tab.board(1))[0][11], 1);
  assert.ok(await tab.button('Undo').isEnabled());
  assert.equal(await tab.$('[name=level]').inputValue(), 'casual');
  assert.equal(await tab.$('[name=triple]').inputValue(), 'off');
});

scenario('a match that a released board stored goes on', async (tab) => {
  const stored = await readFile(new URL('../fixtures/version-1/browser-match.json', import.meta.url), 'utf8');
  await tab.page.evaluate((text) => localStorage.setItem('shesh.game', text), stored);
  await tab.reload();
  assert.equal(tab.address(), `#play/${JSON.parse(stored).xgid}`);
  const turns = await tab.$('#log li').count();
  await tab.press('Hint');
  await tab.click('#hint tr.good');
  await tab.press('Done');
  assert.ok(turns > 0 && await tab.$('#log li').count() > turns);
});

scenario('a refusal or a failed request never freezes the game', async (tab) => {
  await tab.start(WE_START_WITH_32);
  assert.ok(await tab.button('Take back').isDisabled());
  await tab.type('24/1');
  assert.match(await tab.text('#problem'), /the 1 point is blocked/);
  assert.equal(await tab.$('#typed').inputValue(), '24/1');
  await tab.fail('steps');
  await tab.place(13);
  await tab.place(11);
  await tab.press('Try again');
  await tab.fail('game');
  await tab.type('13/8');
  assert.match(await tab.text('#problem'), /does not answer/);
  await tab.press('Try again');
  assert.equal(await tab.text('#log li:last-child'), 'You, 3-2: 13/8');
  await tab.fail('game');
  await tab.reload();
  await tab.press('Continue');
  await tab.press('Take back');
  assert.equal(await tab.text('#status'), 'Play your 3-2.');
});

scenario('a slow hint never shows under the next decision', async (tab) => {
  await tab.start(WE_START_WITH_32);
  const release = await tab.hold('decision');
  await tab.button('Hint').click();
  await tab.type('13/8');
  release();
  await tab.page.waitForTimeout(300);
  assert.equal(await tab.text('#hint'), '');
});

scenario('the score counts the game that has just ended', async (tab) => {
  await tab.start({ from: LAST_ROLL, seed: 1 });
  await tab.press('Done');
  assert.match(await tab.text('#status'), /The score is you 1, shesh 0/);
  assert.match(await tab.text('#bottom-player'), /1 of 5/);
});

async function checkHint(tab, query, rules) {
  const equity = async (more) => Number((await engine('move', { ...query, ...more })).plays[0].equity.toFixed(3));
  await tab.press('Hint');
  assert.notEqual(await equity(rules), await equity({}));
  assert.equal(Number((await tab.cells('#hint'))[0][1]), await equity(rules));
}

scenario('a hint knows that there is no cube', async (tab) => {
  await tab.start({ ...WE_START_WITH_32, match: 0, cubeless: 'yes' });
  await checkHint(tab, { position: 'start', dice: '32' }, { cubeless: true });
});

scenario('a hint knows the triple rule', async (tab) => {
  const position = 'XGID=-cBB------------------ff--:0:0:1:21:0:0:0:0:10';
  await tab.start({ from: position, triple: 'off', seed: 1 });
  await checkHint(tab, { position }, { triple: 'off' });
});

scenario('a hint on the bot’s double says take or pass, with our own chances', async (tab) => {
  await tab.start({ from: BOT_WILL_DOUBLE, level: 'full', seed: 1 });
  await tab.type('11/8');
  assert.equal(await tab.text('#status'), 'shesh doubles to 2.');
  await tab.press('Hint');
  assert.match(await tab.text('#hint'), /Cube action: pass.*You: equity and chances/s);
  assert.ok(Number((await tab.cells('#hint'))[0][3]) < 25);
});

scenario('the bot’s checkers slide, its dice stay, and the log has the board’s numbers', async (tab) => {
  await tab.start(WE_START_WITH_32);
  await tab.$('#typed').fill('13/8');
  await tab.page.keyboard.press('Enter');
  await tab.$('.sliding').waitFor({ state: 'attached' });
  await tab.settled();
  assert.equal(await tab.$('.top-die').count(), 2);
  const { turns } = await engine('game', { action: 'look', record: (await tab.saved()).record });
  assert.match(await tab.text('#log li'), new RegExp(`^shesh, ${turns[1].dice.join('-')}:.* ${25 - turns[1].steps[0][0]}/`));
}, { reducedMotion: 'no-preference' });

scenario('no single key resigns', async (tab) => {
  await tab.start(WE_START_WITH_32);
  const before = await tab.saved();
  await tab.button('Resign…').focus();
  for (const key of ['ArrowDown', 'Enter', 'ArrowDown', 'Enter']) await tab.key(key);
  assert.deepEqual(await tab.saved(), before);
  await tab.press('Resign…');
  await tab.press('a backgammon');
  assert.match(await tab.text('#status'), /^You resign\. shesh wins a backgammon, worth 3\./);
});

scenario('borne-off checkers of both colours stand out from their tray', async (tab) => {
  await tab.start({ from: LAST_ROLL, seed: 1 });
  const lightness = (selector) => tab.$(selector).first().evaluate((shape) =>
    getComputedStyle(shape).fill.match(/\d+/g).reduce((sum, part) => sum + Number(part), 0) / 3);
  for (const seat of [0, 1]) assert.ok(Math.abs(await lightness(`.off.seat-${seat} rect`) - await lightness('.tray')) > 80);
});

scenario('the tutor stops an error, and lets the player insist', async (tab) => {
  await tab.choose('#tutor', '0.08');
  await tab.start({ from: OPENING, seed: 1 });
  await tab.type('6/2');
  assert.match(await tab.text('#objection'), /Tutor: 6\/2 loses 0\.\d+/);
  assert.equal(await tab.$('#log li').count(), 0);
  await tab.press('Do it anyway');
  assert.equal(await tab.text('#log li:last-child'), 'You, 3-1: 6/2');
});

scenario('a finished match shows its PR, and none without decisions', async (tab) => {
  await tab.start({ from: LAST_ROLL.replace('0:0:0:5', '4:0:1:5'), seed: 1 });
  await tab.press('Done');
  assert.equal(await tab.text('#hint'), 'You had no decisions to rate.');
  await tab.press('Review');
  assert.equal((await tab.cells('#summary'))[0][1], '–');
  await tab.click('#play-tab');
  await tab.start({ ...WE_START_WITH_32, match: 1 });
  await tab.type('6/4 6/3');
  await tab.press('Resign…');
  await tab.press('a backgammon');
  assert.match(await tab.text('#hint'), /^Your PR was [1-9]\d+\.\d, over 1 decisions/);
});

scenario('any position can be played on, and nackgammon is offered', async (tab) => {
  await tab.open(`#position/${OPENING}?triple=off`);
  await tab.click('#verdict a');
  await tab.press('Start');
  assert.equal(tab.address(), `#play/${OPENING}?triple=off`);
  await tab.start({ from: '', variant: 'nackgammon', seed: 3 });
  assert.match(await tab.text('#bottom-player'), /194 pips/);
});
