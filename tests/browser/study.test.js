// Reviews, the profile and practice.
import assert from 'node:assert/strict';
import { readFile, readdir } from 'node:fs/promises';
import { OPENING, SHORT_MATCH, folder, matchFile, scenario } from './support.js';

const matches = (await readdir(`${folder}/matches`)).map((name) => `${folder}/matches/${name}`);

async function review(tab, file) {
  await tab.click('#review-tab');
  await tab.upload(file);
}

scenario('a review steps to a mistake, keeps names as text, and outlasts a reload', async (tab) => {
  await review(tab, SHORT_MATCH);
  assert.equal(await tab.text('#decision'), 'Game 1, <img src=x>: 8/5 6/5.\nBest.');
  await tab.press('Next mistake');
  await tab.fail('analyze*', 9);
  await tab.reload();
  assert.match(await tab.text('#decision'), /South: 6\/4 6\/2\.\sLoses 0\.\d+; better is 8\/4 6\/4/);
  await tab.key('ArrowRight');
  await tab.key('ArrowRight');
  assert.match(await tab.text('#decision'), /South: pass/);
  assert.match(await tab.text('#bottom-player'), /^South/);
});

scenario('a link to another review shows its own position', async (tab) => {
  await review(tab, SHORT_MATCH);
  const position = OPENING.replace(':31:', ':65:');
  await tab.open(`#review/${position}?match=123&at=1`);
  await tab.$('#verdict table').waitFor();
  assert.equal(tab.address(), `#position/${position}`);
});

scenario('after a bad file the old match keeps its own name', async (tab) => {
  await review(tab, SHORT_MATCH);
  await tab.upload(matchFile('notes.txt', 'Buy milk'));
  assert.match(await tab.text('#problem'), /notes\.txt/);
  assert.doesNotMatch(await tab.text('#review'), /notes/);
  assert.equal(await tab.text('#summary caption'), 'short.txt');
});

scenario('the table of each mistake has the play made, and agrees with the sentence', async (tab) => {
  await review(tab, matches[0]);
  for (let i = 0; i < 12; i++) {
    await tab.press('Next mistake');
    const [, made, loss, best] = (await tab.text('#decision')).match(/: (.*)\.\sLoses (.*); better is (.*)\./);
    const rows = await tab.cells('#alternatives');
    assert.equal(rows[0][0], best === 'to play on for a gammon' ? 'no double' : best);
    assert.equal(rows.find(([name]) => name === made)[2], loss);
  }
});

scenario('a profile is the command line’s, counts a match once, and links to its mistakes', async (tab) => {
  const profile = JSON.parse(await readFile(`${folder}/profile.json`, 'utf8'));
  await tab.click('#profile-tab');
  await tab.upload(...matches);
  await tab.upload(matchFile('copy.mat', await readFile(matches[0])));
  await tab.choose('#player', profile.player);
  assert.equal(await tab.text('.figure'), `PR ${profile.pr.toFixed(1)}\u00a0±\u00a0${profile.pr_ci95.toFixed(1)}`);
  assert.match(await tab.text('#career'), new RegExp(`Matches: ${matches.length}. Decisions: ${profile.decisions}.`));
  await tab.click('#career td a');
  assert.ok(tab.address().includes(profile.mistakes[0].xgid));
  assert.ok((await tab.text('#decision')).includes(profile.mistakes[0].loss.toFixed(3)));
  await tab.press('Remove this match');
  await tab.click('#profile-tab');
  assert.match(await tab.text('#career'), new RegExp(`Matches: ${matches.length - 1}.`));
});

scenario('practice hides the answer, shows the cost, and brings back what was missed', async (tab) => {
  await tab.click('#profile-tab');
  await tab.upload(SHORT_MATCH);
  await tab.choose('#player', 'South');
  await tab.click('#practice-tab');
  assert.equal(await tab.$('.arrow, #solution *').count(), 0);
  await tab.type('24/18');
  assert.match(await tab.text('#question'), /24\/18 loses 0\.\d+; better is 8\/4 6\/4/);
  await tab.key('Enter');
  assert.equal(await tab.text('#question'), 'Take or pass?');
  await tab.press('Take');
  assert.equal(await tab.text('#question'), 'Right: take.');
  await tab.reload();
  assert.equal(await tab.text('#due'), 'South: 1 due');
  for (const point of [8, 4, 6]) await tab.place(point);
  await tab.press('Done');
  await tab.press('Next position');
  assert.match(await tab.text('#question'), /Nothing is due/);

  const cards = await tab.downloaded(() => tab.press('Cards for Anki'));
  assert.equal(`${cards.buffer}`.match(/^XGID=.*<svg/gm).length, 2);
});
