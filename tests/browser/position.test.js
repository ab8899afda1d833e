// Setting up a position, and asking why.
import assert from 'node:assert/strict';
import { OPENING, engine, scenario } from './support.js';

const OFFERED = 'XGID=-b----E-C---eE---c-e----B-:1:-1:-1:D:2:3:0:7:3';
const RACE = 'XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10';

scenario('Back returns to the previous position, and the address keeps the plies', async (tab) => {
  await tab.open(`#position/${RACE}`);
  await tab.choose('[name=plies]', '1');
  await tab.place(6);
  assert.match(tab.address(), /XGID=--A--AA-.*\?plies=1$/);
  assert.match(await tab.text('#verdict'), /Cube action: no double/);
  await tab.after(tab.page.goBack());
  await tab.reload();
  assert.equal(tab.address(), `#position/${RACE}?plies=1`);
  assert.equal(await tab.$('[name=plies]').inputValue(), '1');
  assert.match(await tab.text('#verdict'), /Cube action: double, take/);
});

scenario('a change of plies keeps the colours, the offer, the limit and the score', async (tab) => {
  for (const position of [OFFERED, 'XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:4:9:3:0:2']) {
    await tab.open(`#position/${position}`);
    const board = await tab.board(0);
    await tab.choose('[name=plies]', '0');
    assert.equal(tab.address(), `#position/${position}?plies=0`);
    assert.deepEqual(await tab.board(0), board);
  }
});

scenario('someone else’s game opens as its position', async (tab) => {
  await tab.open(`#play/${RACE}`);
  assert.equal(tab.address(), `#position/${RACE}`);
});

scenario('a click on the bar adds a checker of the chosen side', async (tab) => {
  await tab.open(`#position/${RACE}`);
  await tab.place(26);
  assert.match(tab.address(), /XGID=-.*aA:/);
  await tab.choose('#brush', '1');
  await tab.place(25);
  assert.match(tab.address(), /XGID=a.*aA:/);
});

scenario('a position can be set up from an empty board', async (tab) => {
  await tab.click('#position-tab');
  await tab.press('Clear');
  for (const point of [2, 5]) await tab.place(point);
  await tab.choose('#brush', '1');
  await tab.place(24);
  assert.equal(tab.address(), `#position/${RACE}`);
});

scenario('a paste replaces what was there, and a bad one is kept to mend', async (tab) => {
  await tab.open(`#position/${RACE}`);
  await tab.$('#paste').fill('XGID=oops');
  await tab.press('Load');
  assert.match(await tab.text('#problem'), /XGID/);
  assert.equal(await tab.$('#paste').inputValue(), 'XGID=oops');
  await tab.page.evaluate(() => navigator.clipboard.writeText('Position ID: 4HPwATDgc/ABMA\nMatch ID: cIkFAAAAAAAE'));
  await tab.$('#paste').focus();
  await tab.key('Control+v');
  assert.equal((await tab.cells('#verdict'))[0][0], '8/5 6/5');
  assert.equal(await tab.$('#paste').inputValue(), '');
}, { permissions: ['clipboard-read', 'clipboard-write'] });

scenario('a score is what was typed, and a click straight after typing counts', async (tab) => {
  await tab.open(`#position/${OPENING}`);
  await tab.$('#situation [name=match]').focus();
  for (const key of ['7', 'Tab', '6', 'Tab', '4']) await tab.page.keyboard.press(key, { delay: 40 });
  await tab.after(tab.$('[name=crawford]').click({ delay: 150 }));
  assert.match(tab.address(), /:31:6:4:1:7:10$/);
});

scenario('the 21 rolls after two plays are the engine’s', async (tab) => {
  await tab.open(`#position/${OPENING}?made=24/20`);
  await tab.press('21 rolls');
  const { plays } = await engine('rolls', { position: OPENING, play: ['8/5 6/5', '24/20'], plies: 1 });
  assert.match(await tab.text('.findings'), /Replies to 8\/5 6\/5.*Replies to 24\/20/s);
  const shown = (await tab.$('.heat td').allInnerTexts()).map(Number).sort();
  assert.deepEqual(shown, plays.flatMap(({ rolls }) => rolls.map(({ equity }) => Number(equity.toFixed(2)) + 0)).sort());
});

scenario('every study of a double is from the taker’s side', async (tab) => {
  await tab.open(`#position/${RACE.replace(':00:', ':D:')}`);
  const [[action, equity]] = await tab.cells('#verdict');
  assert.equal(action, 'take');
  for (const study of ['Look deeper', 'Roll out']) {
    await tab.press(study);
    const [[found, figure]] = await tab.cells('.findings');
    assert.ok(found === action && Math.abs(figure - equity) < 0.002, study);
  }
  await tab.press('21 rolls');
  assert.ok(Math.abs(2 * (await tab.text('figcaption')).split(': ')[1] - equity) < 0.002);
});

scenario('a report’s link starts a rollout, which shows its progress and stops', async (tab) => {
  await tab.page.goto(`${tab.page.url().split('#')[0]}#position/${OPENING}?made=24/20&run=rollout`);
  await tab.$('progress[value]').waitFor();
  await tab.press('Stop');
  assert.match(await tab.text('#problem'), /Stopped/);
  assert.ok((await tab.cells('.findings')).some(([play]) => play === '24/20'));
  assert.doesNotMatch(await tab.text('.findings'), /1296/);
});
