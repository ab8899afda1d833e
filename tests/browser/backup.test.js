// Export and import of everything, and the reminder to do it.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { SHORT_MATCH, matchFile, scenario, shortMatchOf } from './support.js';

const [ANN, BEN] = ['Ann', 'Ben'].map(shortMatchOf);
const progressOf = (tab) => tab.page.evaluate(() => JSON.parse(localStorage.getItem('shesh.memories')));

async function exported(tab) {
  await tab.click('#review-tab');
  return tab.downloaded(() => tab.press('Export everything'));
}

async function bringIn(tab, file) {
  await tab.click('#review-tab');
  await tab.after(tab.$('#import').setInputFiles(file));
}

async function wipe(tab) {
  const session = await tab.page.context().newCDPSession(tab.page);
  await session.send('Storage.clearDataForOrigin', { origin: new URL(tab.page.url()).origin, storageTypes: 'all' });
  await tab.page.goto('about:blank');
  await tab.open('');
}

async function practise(tab, play, ...files) {
  await tab.click('#profile-tab');
  await tab.upload(...files);
  await tab.choose('#player', 'South');
  await tab.click('#practice-tab');
  await tab.type(play);
}

scenario('a backup merges with what is here, and the later answer to a card counts', async (tab) => {
  await tab.start({ seed: 3 });
  const game = await tab.saved();
  await practise(tab, '8/4 6/4', SHORT_MATCH, ANN);
  await tab.key('Enter');
  await tab.press('Take');
  const first = await progressOf(tab), backup = await exported(tab);

  await wipe(tab);
  assert.equal(await tab.matchCount(), 0);
  await practise(tab, '24/18', ANN, BEN);
  const second = await progressOf(tab);
  await bringIn(tab, backup);
  assert.equal(await tab.text('#notice-text'), 'Imported. New matches: 1. Cards brought up to date: 1.');
  assert.deepEqual(await progressOf(tab), { ...first, ...second });
  assert.deepEqual(await tab.saved(), game);
  const item = tab.$('#matches li').filter({ hasText: 'short.txt' });
  assert.deepEqual(await tab.downloaded(() => item.getByText('Download').click()), SHORT_MATCH);
  await tab.upload(backup); // where matches are dropped
  assert.match(await tab.text('#notice-text'), /New matches: 0\. .*: 0\./);
  assert.equal(await tab.matchCount(), 3);
});

scenario('a backup keeps joined names, and adds them to those that are here', async (tab) => {
  const join = async (player, other, ...files) => {
    await tab.click('#profile-tab');
    await tab.upload(...files);
    await tab.choose('#player', player);
    await tab.choose('#join', other);
  };
  const shownNames = async () => {
    await tab.click('#profile-tab');
    return [await tab.$('#player').inputValue(), await tab.$('#names button').count()];
  };
  await join('Ann', 'Ben', ANN, BEN);
  const backup = await exported(tab);
  await wipe(tab);
  await bringIn(tab, backup);
  assert.deepEqual(await shownNames(), ['Ann', 1]);
  await wipe(tab);
  await join('Cy', 'Ben', shortMatchOf('Cy'), BEN);
  await bringIn(tab, backup);
  assert.deepEqual(await shownNames(), ['Cy', 2]);
});

scenario('a backup’s match in progress never replaces another, and its waiting files are analysed', async (tab) => {
  await tab.start({ seed: 3 });
  await tab.type('24/21 13/11');
  await tab.fail('analyze*');
  await tab.click('#profile-tab');
  await tab.upload(ANN);
  const backup = await exported(tab);
  await wipe(tab);
  await tab.start({ seed: 4 });
  const game = await tab.saved();
  await bringIn(tab, backup);
  assert.deepEqual(await tab.saved(), game);
  assert.deepEqual((await tab.$('#matches a').allInnerTexts()).sort(), ['Ann – South', 'shesh – You']);
});

scenario('a bad backup is refused by its cause, and changes nothing', async (tab) => {
  await practise(tab, '24/18', ANN);
  const text = `${(await exported(tab)).buffer}`;
  await wipe(tab);
  for (const [content, cause] of [
    [text.slice(0, 200), /cut short/], ['[]', /not a backup/], [text.replace('"version":1', '"version":2'), /later release/],
    [text.replace(/("review":".{60})..../, '$1AAAA'), /damaged/], [text.replace('"streak":0', '"streak":null'), /damaged/],
  ]) {
    await bringIn(tab, matchFile('backup.json', content));
    assert.match(await tab.text('#problem'), cause);
    assert.deepEqual([await tab.matchCount(), await progressOf(tab)], [0, null]);
  }
  await bringIn(tab, matchFile('backup.txt', `\ufeff${JSON.stringify(JSON.parse(text), null, 2).replaceAll('\n', '\r\n')}`));
  assert.equal(await tab.matchCount(), 1);
});

scenario('what the first release stored is listed, downloaded and backed up', async (tab) => {
  await tab.restore('version-1/browser-storage.json');
  const progress = await progressOf(tab), backup = await exported(tab);
  const fetched = (name) => tab.downloaded(() => tab.$('#matches li').filter({ hasText: name }).getByText('Download').click());
  assert.equal(`${(await fetched('shesh.mat')).buffer}`, (await tab.saved()).record);
  assert.equal(JSON.parse((await fetched('Ann.txt')).buffer).players[0].name, 'Ann'); // only its analysis was kept
  await tab.upload(ANN);
  assert.deepEqual(await fetched('Ann.txt'), ANN);
  await wipe(tab);
  await bringIn(tab, backup);
  assert.equal(await tab.$('#matches li').count(), 2);
  assert.deepEqual(await progressOf(tab), progress);
});

scenario('a backup of version 1 opens', async (tab) => {
  await bringIn(tab, matchFile('backup.json', await readFile(new URL('../fixtures/version-1/browser-backup.json', import.meta.url))));
  assert.equal(await tab.text('#notice-text'), 'Imported. New matches: 2. Cards brought up to date: 1.');
  assert.match(await tab.text('#decision'), /^Game 1/);
});

async function answerPersist(tab, isGranted) {
  await tab.page.addInitScript((answer) => {
    navigator.storage.persist = async () => {
      window.wasAsked = true;
      return answer;
    };
  }, isGranted);
  await tab.reload();
  assert.equal(await tab.page.evaluate(() => window.wasAsked), undefined);
  await tab.click('#profile-tab');
  await tab.upload(ANN);
  await tab.page.waitForFunction(() => window.wasAsked);
}

scenario('persistent storage is asked for once there is something to lose', async (tab) => {
  await answerPersist(tab, true);
  assert.ok(await tab.$('#reminder').isHidden());
});

scenario('where it is refused, a reminder stays until all is exported, and returns with new matches', async (tab) => {
  await answerPersist(tab, false);
  await tab.downloaded(() => tab.press('Export'));
  await tab.$('#reminder').waitFor({ state: 'hidden' });
  await tab.page.clock.setFixedTime(Date.now() + 2 * 24 * 3600 * 1000);
  await tab.reload();
  assert.ok(await tab.$('#reminder').isHidden());
  await tab.click('#profile-tab');
  await tab.upload(BEN);
  await tab.press('Remind me later');
  await tab.$('#reminder').waitFor({ state: 'hidden' });
});
