// Second clicks, stale state, edge cases and wording.
import assert from 'node:assert/strict';
import { DESKTOP, OPENING, SHORT_MATCH, brokenWords, engine, matchFile, shortMatchOf, stories } from './support.js';

const BOT_WILL_DOUBLE = 'XGID=-------A-A-B-------bb-----:0:0:1:21:0:0:0:0:10';
const SIX_HITS = 'XGID=-b----Ea----eE---c-d----B-:0:0:1:62:0:0:0:0:10';
const CLOSED_OUT = 'XGID=-BBBBBB------------bbbbbbA:0:0:1:21:0:0:0:0:10';
const LAST_OR_NOT = 'XGID=-A--A-----------------bb--:0:0:1:41:0:0:0:0:10';
const RACE = 'XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10';

const status = (tab) => tab.text('#status');

async function enter(tab, name, value) {
  await tab.$(`#situation [name=${name}]`).fill(value);
  await tab.key('Tab');
}

// Until the first figures of a rollout are there.
async function beginRollout(tab) {
  await tab.button('Roll out').click();
  await tab.$('.findings caption').getByText('Rollout').waitFor();
}

stories('in a match', {
  async 'a double click on Pass shows the result'(tab) {
    await tab.start({ from: BOT_WILL_DOUBLE, level: 'full', seed: 1 });
    await tab.type('11/8');
    await tab.doubleClick(tab.button('Pass'), tab.button('Next game'));
    assert.match(await status(tab), /^shesh wins a single game/);
  },
  async 'a second click on a checker plays the higher die, though it hits'(tab) {
    await tab.start({ from: SIX_HITS });
    await tab.doubleClick(tab.$('[data-place="13"]'));
    assert.deepEqual((await tab.saved()).moves, [[[13, 7]]]);
  },
  async 'the hint marks only the play that is on the board'(tab) {
    await tab.place(6);
    await tab.place(4);
    await tab.press('Hint');
    const marked = () => tab.$('#hint :is(tr.bad, tr.chosen, .reasons:visible)').count();
    assert.ok(await marked() > 0);
    await tab.press('Undo');
    assert.equal(await marked(), 0);
    await tab.click('#hint tr.good');
    await tab.press('Undo');
    assert.equal(await marked(), 0);
  },
  async 'the next match forgets the position and the seed of the last'(tab) {
    await tab.start({ from: RACE, seed: 7 });
    await tab.start({});
    assert.match(await tab.text('#bottom-player'), /167 pips/);
    assert.doesNotMatch((await tab.saved()).record, /Seed "7"/);
  },
  async 'taking back a resignation undoes nothing else'(tab) {
    await tab.start({ seed: 3, level: 'expert' });
    await tab.type('13/8');
    await tab.press('Roll');
    const before = await tab.saved();
    await tab.press('Resign…');
    await tab.press('a backgammon');
    await tab.press('Take back');
    assert.deepEqual(await tab.saved(), before);
  },
  async 'the status says that the bot took or passed'(tab) {
    await tab.start({ from: 'XGID=-b----E-C---eE---c-e---AA-:0:0:1:00:0:0:0:0:10' });
    await tab.press('Double');
    assert.match(await status(tab), /^shesh takes\. Play your/);
    await tab.start({ from: 'XGID=-B---------------bb-------:0:0:1:00:0:0:0:0:10' });
    await tab.press('Double');
    assert.match(await status(tab), /^shesh passes\. You win/);
  },
  async 'a score stops at the length of the match'(tab) {
    await tab.start({ from: 'XGID=-A-----------------eee----:1:1:1:21:0:0:0:3:10' });
    await tab.press('Done');
    assert.match(await status(tab), /worth 4\. The score is you 3,/);
    assert.match(await tab.text('#bottom-player'), /3 of 3/);
  },
  async 'a turned board is played the other way round, and stays turned'(tab) {
    const isHomeOnLeft = async () => (await tab.$('[data-place="1"]').boundingBox()).x < (await tab.$('[data-place="12"]').boundingBox()).x;
    await tab.start({ from: OPENING });
    assert.ok(!await isHomeOnLeft());
    await tab.press('Turn the board');
    await tab.after(tab.$('[data-place="8"]').dragTo(tab.$('[data-place="5"]')));
    await tab.reload();
    await tab.picture('turned');
    assert.ok(await isHomeOnLeft());
    assert.deepEqual(await tab.board(1), (await engine('steps', { position: OPENING, steps: [[8, 5]] })).table.board);
  },
  async 'on a small screen the status and its buttons never scroll away'(tab) {
    await tab.page.setViewportSize({ width: 568, height: 320 });
    await tab.press('Hint');
    await tab.$('#panel').evaluate((panel) => panel.scrollTo(0, panel.scrollHeight));
    await tab.picture('scrolled');
    const panel = await tab.$('#panel').boundingBox();
    for (const id of ['#status', '#actions']) assert.ok((await tab.$(id).boundingBox()).y >= panel.y);
  },
});

stories('in a position', {
  async 'only depths that the server allows are offered or asked for'(tab) {
    await tab.open(`#position/${RACE}?plies=4`);
    assert.deepEqual(await tab.$('#plies option').allInnerTexts(), ['0', '1', '2', '3']);
    assert.match(await tab.text('#verdict'), /Cube action/);
  },
  async 'Try again applies a click once, and is withdrawn if the click is repeated'(tab) {
    await tab.open(`#position/${RACE}`);
    await tab.fail('show');
    await tab.place(6);
    await tab.press('Try again');
    await tab.fail('show');
    await tab.place(3);
    await tab.place(3);
    assert.match(tab.address(), /XGID=--AA-AA-/);
    assert.ok(await tab.$('#retry').isHidden());
  },
  async 'an empty board takes dice, a cube and a score, and keeps them'(tab) {
    await tab.press('Clear');
    for (const [name, value] of [['dice', '21'], ['match', '7'], ['own', '3']]) await enter(tab, name, value);
    await tab.choose('#cube', '2 me');
    await tab.reload();
    assert.equal(await tab.$('#board .piece:is(circle)').count(), 0);
    await tab.place(2);
    assert.equal(tab.address(), '#position/XGID=--A-----------------------:1:1:1:21:3:0:0:7:10');
  },
  async 'with no legal move, the studies are of the opponent’s turn'(tab) {
    await tab.open(`#position/${CLOSED_OUT}?plies=1`);
    await tab.press('21 rolls');
    const { plays: [{ mean }] } = await engine('rolls', { position: CLOSED_OUT, play: [''], plies: 0 });
    assert.match(await tab.text('.findings figcaption'), new RegExp(`With no move, the opponent’s rolls.*: ${mean.toFixed(3)}`));
    await beginRollout(tab);
    const [[name, equity]] = await tab.cells('.findings');
    assert.ok(name === 'no move' && Math.abs(equity - mean) < 0.1);
  },
  async 'a play that ends the game has no replies, and its rival has'(tab) {
    await tab.open(`#position/${LAST_OR_NOT}`);
    await tab.press('21 rolls');
    assert.match(await tab.text('.findings'), /^4\/off 1\/off ends the game\.\s+Replies to 4\//);
  },
  async 'a turn without a cube decision has its studies'(tab) {
    await tab.open(`#position/${RACE.replace(':0:0:1', ':1:-1:1')}`);
    const [[, equity]] = await tab.cells('#verdict');
    for (const study of [() => tab.press('Look deeper'), () => beginRollout(tab)]) {
      await study();
      assert.ok(Math.abs((await tab.cells('.findings'))[0][1] - equity) < 0.002);
    }
    await tab.press('21 rolls');
    assert.equal(await tab.text('.findings figcaption'), `Each roll: ${equity}`);
  },
  async 'errors speak of the page, and not of options or files'(tab) {
    await enter(tab, 'own', '2');
    assert.equal(await tab.text('#problem-text'), 'a score needs a match length: fill in “Match to” first');
    await tab.$('#paste').fill('hello');
    await tab.press('Load');
    assert.match(await tab.text('#problem-text'), /^'hello' is not a position: paste an XGID.* checkers$/);
  },
});

stories('in a review and in practice', {
  async 'a stopped rollout is not offered again for another decision'(tab) {
    await tab.click('#review-tab');
    await tab.upload(SHORT_MATCH);
    const release = await tab.hold('rollout');
    await tab.button('Roll out').click();
    await tab.press('Stop');
    release();
    assert.ok(await tab.button('Try again').isVisible());
    await tab.press('Next decision');
    assert.ok(await tab.button('Try again').isHidden());
  },
  async 'a link to a review shows the play made to someone without the match'(tab) {
    const link = tab.address().replace(/match=\w+/, 'match=1').replace(/at=\d+/, 'at=0');
    await tab.open('#position');
    await tab.open(link);
    await tab.$('#verdict table').waitFor();
    assert.match(await tab.text('#verdict tr.bad'), /^6\/4 6\/2/);
  },
  async 'practice gives the match’s play one loss, and says in words whether the answer is right'(tab) {
    await tab.click('#profile-tab');
    await tab.choose('#player', 'South');
    await tab.click('#practice-tab');
    await tab.type('24/18');
    assert.match(await tab.text('#question'), /^Wrong: /);
    const [, loss] = (await tab.text('#solution')).match(/chose 6\/4 6\/2, which loses (\S+)\./);
    assert.equal((await tab.cells('#solution')).find(([play]) => play === '6/4 6/2')[2], loss);
  },
  async 'a double click on Next position leaves the next card unanswered'(tab) {
    await tab.doubleClick(tab.button('Next position'), tab.button('Pass'));
    assert.equal(await tab.text('#question'), 'Take or pass?');
  },
  async 'a long name is cut short, and leaves room for the score'(tab) {
    await tab.page.setViewportSize({ width: 568, height: 320 });
    await tab.click('#review-tab');
    await tab.upload(shortMatchOf('Maximilian_the_Magnificent_1987'));
    await tab.$('#panel').evaluate((panel) => panel.scrollTo(0, panel.querySelector('#summary').offsetTop));
    await tab.picture('long-name');
    assert.deepEqual(await tab.page.evaluate(brokenWords), []);
    assert.ok(await tab.$('#panel').evaluate((panel) => panel.scrollWidth <= panel.clientWidth));
    const [score, board] = [await tab.$('#bottom-player span').boundingBox(), await tab.$('#board').boundingBox()];
    assert.ok(score.x + score.width <= board.x + board.width);
    await tab.press('Remove this match');
    await tab.page.setViewportSize(DESKTOP);
    await tab.click('#practice-tab');
  },
  async 'a play that is nearly the best is called right'(tab) {
    await tab.upload(matchFile('near.mat', '0 point match\nGame 1\nSouth : 0   North : 0\n1) 21: 6/3\n'));
    await tab.click('#review-tab');
    await tab.$('#matches li').filter({ hasText: 'short' }).getByText('Remove').click();
    await tab.settled();
    await tab.click('#practice-tab');
    const { plays } = await engine('move', { position: 'start', dice: '21' });
    await tab.type(plays[1].play);
    assert.match(await tab.text('#question'), /^Right: .* is within 0\.0[01]\d of /);
  },
});

stories('on a phone, in Hebrew', {
  async 'a second tap does not press the button that the first has brought'(tab) {
    await tab.start({ from: BOT_WILL_DOUBLE, level: 'full', seed: 1 });
    await tab.type('11/8');
    await tab.page.clock.setFixedTime('2030-01-01');
    const { x, y } = await tab.$('#actions [value=pass]').boundingBox();
    for (let i = 0; i < 2; i++) await tab.after(tab.page.touchscreen.tap(x + 20, y + 20));
    assert.ok(await tab.$('#actions [value=next]').isVisible());
  },
  async 'errors, the player’s name and the way out of resigning are in Hebrew'(tab) {
    let minute = 0;
    const later = () => tab.page.clock.setFixedTime(new Date(2030, 1, 1, 0, ++minute));
    await later();
    await tab.start({ from: OPENING });
    await tab.type('13/12 13/10');
    assert.equal((await tab.text('#problem-text')).replace(/[\u2068\u2069]/g, ''), 'משולש 12 חסום');
    await tab.type('6/2');
    assert.equal(await tab.$('#resignation [value=""]').textContent(), 'להמשיך לשחק');
    await later();
    await tab.click('#extras [value=review]');
    await tab.upload(matchFile('1', 'Buy milk'), matchFile('2', '3 point match\nGame 1\nA : 0  B : 0\n1) 77: 8/1'), matchFile('3', ''));
    assert.equal((await tab.text('#problem-text')).split('\n').length, 3);
    for (const view of ['review', 'profile', 'practice']) {
      assert.doesNotMatch((await tab.text('body')).replace(/shesh|\S*mat|txt|sgf|xg|PR|EN|Anki|SGF/g, ''), /[a-z]{2}/i);
      await tab.open(`#${view}`);
    }
  },
}, { locale: 'he', hasTouch: true, isMobile: true, viewport: { width: 390, height: 844 } });
