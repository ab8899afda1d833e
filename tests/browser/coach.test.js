// Reasons, comments, filters, joined names, levels, scores and SGF.
import assert from 'node:assert/strict';
import { OPENING, engine, matchFile, stories } from './support.js';

const RACE = 'XGID=--A--A------------------a-:0:0:1:00:0:0:0:0:10';
const LAST_OR_NOT = 'XGID=-A--A------------------a--:0:0:1:41:0:0:0:0:10';
const COMMENT = '<img src=x> Why run?\nלמה לרוץ';
const COMMENTED = matchFile('lesson.sgf', `(;FF[4]GM[6]CA[UTF-8]MI[length:3][game:0][ws:0][bs:0]PW[Ann]PB[Ben]GC[A lesson]
  ;B[31qtst];W[42fbfd]C[${COMMENT}])`);

// The first player misplays the opening roll, and passes a double.
const matchOf = (name, date, length, play) => matchFile(`${name} ${date}.mat`,
  `; [EventDate "${date}"]\n${length} point match\nGame 1\n${name} : 0   Rival${date[6]} : 0\n1) ${play}   Doubles => 2\n2) Drops   Wins 1 point\n`);
const SEASON = [matchOf('ann', '2026.03.01', 3, '31: 6/2'), matchOf('Ann', '2026.07.01', 3, '42: 6/2 6/4'),
  matchOf('Ann', '2026.08.01', 5, '61: 8/2 6/5'), matchOf('Annie77', '2026.09.01', 3, '53: 13/8 6/3')];

const reasons = (tab, within) => tab.$(`${within} .said li`).allTextContents();
const textsOf = (answer) => answer.reasons.map(({ text }) => text);
const decisions = async (tab) => Number((await tab.text('#career')).match(/Decisions: (\d+)/)?.[1] ?? 0);
const filter = (tab, name, value) => tab.choose(`#filters [name=${name}]`, value);

stories('a coach at the board', {
  async 'each named level states its PR, and the bot plays at any other'(tab) {
    const { levels } = await engine('game', { action: 'new' });
    assert.deepEqual((await tab.$('#level option').allInnerTexts()).slice(0, -1), levels.map(({ name, pr }) => `${name} (PR ${pr})`));
    await tab.choose('#level', 'pr');
    await tab.$('[name=pr]').fill('45');
    await tab.press('Start');
    assert.equal(await tab.saved(), null);
    await tab.$('[name=pr]').fill('6.5');
    await tab.start({ from: OPENING });
    await tab.reload();
    assert.match(await tab.text('#top-player'), /^shesh \(PR 6\.5\)/);
    assert.equal(await tab.$('[name=pr]').inputValue(), '6.5');
  },
  async 'the tutor says why it objects'(tab) {
    await tab.choose('#tutor', '0.08');
    await tab.type('6/2');
    await tab.picture('tutor');
    assert.deepEqual(await reasons(tab, '#objection'), textsOf(await engine('decision', { position: OPENING, play: '6/2' })));
  },
  async 'any play in a verdict can be asked about'(tab) {
    await tab.open(`#position/${OPENING}?plies=0`);
    assert.deepEqual(await reasons(tab, '#verdict'), []);
    const [, [play]] = await tab.cells('#verdict');
    await tab.click('#verdict tr[tabindex]:not(.good)');
    assert.ok((await tab.text('.reasons')).startsWith(`Why not ${play}?`));
    assert.deepEqual(await reasons(tab, '#verdict'), textsOf(await engine('decision', { position: OPENING, play, plies: 0 })));
  },
  async 'the table of scores has the margins and the Crawford games'(tab) {
    const position = OPENING.replace(':31:0:0:0:0:', ':43:0:0:0:3:');
    await tab.open(`#position/${position}?plies=0`);
    await tab.press('By score');
    await tab.picture('scores');
    const { scores } = await engine('move', { position, scores: true, plies: 0 });
    const shown = await tab.$('.scores tr:has(td)').evaluateAll((rows) =>
      rows.map((row) => [...row.querySelectorAll('td')].map((cell) => [cell.title, Number(cell.lastChild?.textContent)])));
    assert.equal(shown.flat().filter(([play]) => play).length, 3 * 3 + 4);
    for (const { away, crawford, play, margin } of scores) {
      const [row, column] = away.map((points) => (crawford && points === 1 ? 0 : points));
      assert.deepEqual(shown[row][column], [play, Number(margin.toFixed(3))]);
    }
  },
  async 'a cube decision has reasons, and its rollout the chance of being right'(tab) {
    await tab.open(`#position/${RACE}`);
    assert.deepEqual(await reasons(tab, '#verdict'), textsOf(await engine('decision', { position: RACE })));
    await tab.press('Roll out');
    assert.match(await tab.text('.findings'), /1296 games.*a double is right is >99%, and that a take is right >99%/s);
    await tab.open(`#position/${LAST_OR_NOT}`);
    await tab.press('Roll out');
    await tab.picture('rollout');
    assert.deepEqual((await tab.cells('.findings')).map((cells) => cells[3]).slice(0, 2), ['>99%', '<1%']);
  },
});

stories('a coach for one’s matches', {
  async 'a review has the reasons, and the file’s comments as text'(tab) {
    await tab.click('#review-tab');
    await tab.upload(COMMENTED);
    await tab.click('.comments summary');
    assert.deepEqual(await tab.$('.comments .comment').allTextContents(), ['A lesson', COMMENT]);
    await tab.click('.comments a');
    await tab.picture('comment');
    assert.equal(await tab.text('#comment'), COMMENT);
    assert.equal(await tab.$('img').count(), 0);
    assert.ok((await reasons(tab, '#alternatives')).length > 0);
  },
  async 'a match is saved as SGF, with its analysis and its comments'(tab) {
    const { name, buffer } = await tab.downloaded(() => tab.press('Save as SGF, with the analysis'));
    assert.equal(name, 'lesson-analysed.sgf');
    assert.match(`${buffer}`, /;W\[42\w+\][^;]*\bA\[/);
    assert.ok(`${buffer}`.includes(COMMENT));
    await tab.press('Remove this match');
  },
  async 'a name has its commonest spelling, and another can be joined to it and taken out'(tab) {
    await tab.click('#profile-tab');
    await tab.upload(...SEASON);
    assert.equal(await tab.$('#player').inputValue(), 'Ann');
    assert.equal(await decisions(tab), 6);
    assert.match(await tab.$('#career .why-row').first().innerText(), /a take needs/);
    await tab.$('#career .why-row').first().scrollIntoViewIfNeeded();
    await tab.picture('mistakes');
    await tab.choose('#join', 'Annie77');
    await tab.choose('#player', 'Rival7');
    await tab.choose('#player', 'Annie77');
    await tab.reload();
    assert.equal(await decisions(tab), 8);
    await tab.click('#names button');
    assert.equal(await decisions(tab), 2);
    await tab.choose('#player', 'Ann');
    await tab.choose('#join', 'Annie77');
  },
  async 'filters combine, outlast a reload, and say when they leave nothing'(tab) {
    await filter(tab, 'decision', 'cube');
    await filter(tab, 'kind', 'opening');
    assert.equal(await decisions(tab), 4);
    await filter(tab, 'away', '3');
    await tab.$('[name=since]').focus();
    await tab.after(tab.page.keyboard.type('06012026'));
    await tab.reload();
    await tab.picture('filters');
    assert.equal(await decisions(tab), 2);
    assert.equal(await tab.$('#kind').inputValue(), 'opening');
    await filter(tab, 'opp', '5');
    assert.equal(await tab.text('#career'), 'No decision passes these filters.');
    await tab.after(tab.page.goBack());
    await tab.after(tab.$('[name=until]').fill('2026-01-01'));
    assert.match(await tab.text('#problem'), /no day is both/);
    assert.equal(await decisions(tab), 0);
    await tab.after(tab.$('[name=until]').fill(''));
  },
  async 'what the filters leave can be practised, again and again'(tab) {
    await tab.click('#practise');
    assert.equal(await tab.text('#due'), 'Ann: 2 due');
    for (let i = 0; i < 2; i++) {
      await tab.press('Take');
      assert.ok((await reasons(tab, '#solution')).length > 0);
      await tab.press('Next position');
    }
    const progress = () => tab.page.evaluate(() => localStorage.getItem('shesh.memories'));
    const before = await progress();
    await tab.press('Practise them anyway');
    await tab.press('Take');
    assert.equal(await tab.text('#question'), 'Right: take.');
    assert.equal(await progress(), before);
  },
  async 'practice has its own choice of player and filters'(tab) {
    await tab.click('#scope summary');
    await tab.press('Clear the filters');
    await tab.choose('#player', 'Rival8');
    await tab.picture('practice-scope');
    assert.equal(await tab.text('#due'), 'Rival8: 1 due');
  },
  async 'a profile names a habit that the count bears out'(tab) {
    const games = Array.from({ length: 12 }, (_, i) => `Game ${i + 1}\nShy : 0   Bold : ${i}\n1) 31: 8/5 6/5   Doubles => 2\n2) Drops   Wins 1 point\n`);
    await tab.click('#profile-tab');
    await tab.upload(matchFile('shy.mat', `0 point match\n${games.join('')}`));
    await tab.choose('#player', 'Shy');
    assert.match(await tab.text('.habits li'), /pass.* 12 games/);
  },
  async 'what the first release stored can be filtered, and its mistakes get reasons'(tab) {
    await tab.restore('version-1/browser-storage.json');
    await tab.click('#profile-tab');
    await tab.choose('#player', 'You');
    const whole = await decisions(tab);
    await filter(tab, 'decision', 'play');
    assert.ok(whole > 0 && await decisions(tab) === whole); // it was played without the cube
    assert.ok(await tab.$('#notice').isHidden());
    await tab.click('#career td a');
    assert.ok((await reasons(tab, '#alternatives')).length > 0);
  },
});
