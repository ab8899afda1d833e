// No match is lost: finished ones, files that wait, and files among bad ones.
import assert from 'node:assert/strict';
import { mkdir, writeFile } from 'node:fs/promises';
import { gzipSync } from 'node:zlib';
import { SHORT_MATCH, folder, matchFile, scenario, shortMatchOf } from './support.js';

const LAST_ROLL = 'XGID=-A-----------------cdd----:0:0:1:21:0:0:0:1:10';
const [ANN, BEN, CY] = ['Ann', 'Ben', 'Cy'].map(shortMatchOf);

// Returns what lets the analysis through, once the page has asked for it.
async function holdAnalysis(tab, deed) {
  const release = await tab.hold('analyze*');
  await Promise.all([tab.page.waitForRequest('**/api/analyze*'), deed()]);
  return release;
}

const give = (tab, ...files) => tab.$('section:visible .drop input').setInputFiles(files);

async function drop(tab, ...files) {
  const session = await tab.page.context().newCDPSession(tab.page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await tab.settled();
}

scenario('New match keeps the finished one, though it has yet to be rated', async (tab) => {
  await tab.start({ from: LAST_ROLL });
  const release = await holdAnalysis(tab, () => tab.button('Done').click());
  const finished = (await tab.saved()).record;
  await tab.$('#settings summary').click();
  await tab.$('[name=from]').fill('');
  await tab.$('#actions [value=rematch]').click();
  await tab.page.getByText(/^Play your|^Roll, or/).waitFor();
  await tab.after(release());
  assert.equal(await tab.text('#hint'), '');
  assert.equal(await tab.matchCount(), 1);
  await tab.click('#review-tab');
  assert.equal(`${(await tab.downloaded(() => tab.press('Download'))).buffer}`, finished);
});

scenario('a double click on the last Done leaves the result on the board', async (tab) => {
  await tab.start({ from: LAST_ROLL });
  await tab.doubleClick(tab.button('Done'), tab.$('#actions [value=rematch]'));
  assert.match(await tab.text('#status'), /You win the match/);
  assert.equal(await tab.matchCount(), 1);
});

scenario('a finished match that could not be rated is rated on the next visit', async (tab) => {
  await tab.start({ from: LAST_ROLL });
  await tab.fail('analyze*');
  await tab.press('Done');
  await tab.start({ from: '' });
  await tab.reload();
  assert.equal(await tab.matchCount(), 1);
});

scenario('a money session is kept when the next match starts', async (tab) => {
  await tab.start({ from: LAST_ROLL.replace(':1:10', ':0:10') });
  await tab.press('Done');
  await tab.start({ from: '' });
  assert.equal(await tab.matchCount(), 1);
});

scenario('a match can be reviewed before its first move', async (tab) => {
  await tab.start({ seed: 3 });
  await tab.press('Review');
  assert.equal(await tab.text('#summary caption'), 'shesh.mat');
});

scenario('a removed match stays removed', async (tab) => {
  await tab.start({ from: LAST_ROLL });
  await tab.press('Done');
  await tab.press('Review');
  await tab.press('Remove this match');
  await tab.click('#play-tab');
  await tab.reload();
  assert.equal(await tab.matchCount(), 0);
});

scenario('waiting files outlast a second drop', async (tab) => {
  await tab.click('#profile-tab');
  const release = await holdAnalysis(tab, () => give(tab, ANN, BEN));
  await give(tab, CY);
  await tab.after(release());
  assert.equal(await tab.matchCount(), 3);
});

scenario('waiting files outlast a reload and a change of language', async (tab) => {
  await tab.click('#profile-tab');
  await holdAnalysis(tab, () => give(tab, ANN, BEN, CY));
  await holdAnalysis(tab, () => tab.page.reload());
  await tab.$('#language').click();
  await tab.after(tab.$('html[lang=he]').waitFor());
  assert.match(await tab.text('#career'), /דו־קרבות: \u20683/);
});

scenario('a file that fails waits on, holds up no other, and can be removed even while it is analysed', async (tab) => {
  await tab.click('#review-tab');
  await tab.fail('analyze*');
  await tab.upload(ANN, BEN);
  assert.match(await tab.text('#problem'), /^Ann\.txt: The server does not answer/);
  await tab.click('#review-tab');
  assert.match(await tab.text('#matches'), /^Ann\.txt\s+Waiting.*Ben – South/s);
  const release = await holdAnalysis(tab, () => tab.button('Analyse those waiting').click());
  await tab.button('Remove the waiting files').click();
  await tab.$('#waiting').waitFor({ state: 'hidden' });
  await tab.after(release());
  assert.equal(await tab.matchCount(), 1);
});

scenario('two files of one name and size are two matches', async (tab) => {
  await tab.click('#profile-tab');
  await tab.upload({ ...ANN, name: 'match.txt' }, { ...BEN, name: 'match.txt' });
  assert.equal(await tab.matchCount(), 2);
});

scenario('a damaged .gz is named, and the rest are read', async (tab) => {
  await tab.click('#profile-tab');
  await tab.upload(matchFile('cut.mat.gz', gzipSync(ANN.buffer).subarray(0, 40)), matchFile('empty.mat', ''), matchFile('ben.mat.gz', gzipSync(BEN.buffer)));
  assert.match(await tab.text('#problem-text'), /^cut\.mat\.gz: .*(damaged|cut short).*\nempty\.mat: .+$/);
  assert.equal(await tab.matchCount(), 1);
});

scenario('a dropped folder gives the matches in it and in its folders', async (tab) => {
  for (const name of ['club/2024', 'bare']) await mkdir(`${folder}/${name}`, { recursive: true });
  const files = { 'club/a.MAT': ANN.buffer, 'club/2024/b.txt': BEN.buffer, 'club/photo.jpg': 'x', 'club/._a.mat': 'x', 'c.mat': CY.buffer };
  for (const [name, content] of Object.entries(files)) await writeFile(`${folder}/${name}`, content);
  await drop(tab, `${folder}/club`, `${folder}/c.mat`);
  assert.ok(await tab.$('#problem').isHidden());
  assert.equal(await tab.matchCount(), 3);
  await drop(tab, `${folder}/bare`);
  assert.equal(await tab.text('#problem-text'), 'There are no match files in that folder.');
});

scenario('an .xgp opens as a position, and stays out of the profile', async (tab) => {
  await drop(tab, `${folder}/opening.xgp`);
  assert.match(tab.address(), /^#position\/XGID=-b----E-C---eE---c-e----B-:0:0:-1:31:/);
  assert.match(await tab.text('#verdict tr.bad'), /^24\/23 24\/21/);
  assert.equal(await tab.matchCount(), 0);
});

scenario('a match in the list can be opened, downloaded and removed, and its names stay text', async (tab) => {
  await tab.click('#profile-tab');
  await tab.upload(SHORT_MATCH, BEN);
  await tab.click('#review-tab');
  const item = tab.$('#matches li').filter({ hasText: '<img src=x> – South' });
  await tab.after(item.getByRole('link').click());
  assert.equal(await tab.text('#summary caption'), 'short.txt');
  assert.deepEqual(await tab.downloaded(() => item.getByText('Download').click()), SHORT_MATCH);
  await tab.after(item.getByText('Remove').click());
  assert.equal(await tab.text('#summary caption'), 'Ben.txt');
  assert.equal(await tab.$('#matches li').count(), 1);
});
