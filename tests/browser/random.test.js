// Seeded clicks, reloads, second tabs and failed requests, through whole matches.
import assert from 'node:assert/strict';
import { IS_FULL, engine, scenario } from './support.js';

const SEEDS = IS_FULL ? [1, 2, 3, 4, 5, 6] : [2];

function generator(seed) {
  let state = seed * 7919;
  const below = (limit) => (state = state * 48271 % 2147483647) % limit;
  return { below, pick: (list) => list[below(list.length)] };
}

// Returns the engine's view of the saved match, once the page is found to agree with it.
async function check(tab) {
  const { record, xgid, moves = [] } = await tab.saved();
  const game = await engine('game', { action: 'look', record });
  const { table } = moves.length ? await engine('steps', { position: xgid, steps: moves.flat() }) : game;
  assert.deepEqual([game.record, game.xgid, game.automatic], [record, xgid, false]);
  assert.deepEqual(await tab.board(table.seat), table.board);
  assert.ok((await tab.text('#bottom-player')).includes(`${table.pips[0]} pips · ${Math.min(game.score[0], table.match)} of`));
  assert.ok((await tab.text('#top-player')).includes(`${table.pips[1]} pips · ${Math.min(game.score[1], table.match)} of`));
  assert.equal(await tab.$('#log li').count(), game.turns.length);
  return game;
}

async function clickOne(tab, selector, { pick }) {
  const choices = await tab.$(selector).all();
  if (choices.length > 0) await tab.after(pick(choices).click());
}

async function goForward(tab, game, random) {
  if (game.phase !== 'play') return clickOne(tab, '#actions :is([value=roll], [value=take], [value=pass], [value=next]):visible', random);
  const { plays } = await engine('move', { position: game.xgid, plies: 0, top: 3 });
  return tab.type(plays.length ? random.pick(plays).play : '');
}

for (const seed of SEEDS) {
  scenario(`the page always agrees with the engine, seed ${seed}`, async (first) => {
    const random = generator(seed);
    const tabs = [first];
    let tab = first;
    await tab.start({ match: seed % 2 ? 3 : 1, level: 'expert', seed });
    for (let game = await check(tab); game.phase !== 'match over';) {
      const { record } = game;
      const slips = [
        () => tab.place(random.below(27)),
        async () => {
          for (let i = 0; i < 4; i++) await tab.$(`[data-place="${random.pick([6, 8, 13, 5, 4, 25])}"]`).click();
        },
        () => clickOne(tab, '#actions button:visible:enabled', random),
        () => clickOne(tab, '#extras [value=undo]:enabled, #hint tr[tabindex]', random),
        () => tab.key(random.pick(['Enter', 'Backspace'])),
        () => tab.fail(random.pick(['game', 'steps'])),
        () => tab.reload(),
        () => tab.click('#position-tab').then(() => tab.after(tab.page.goBack())),
        async () => {
          if (tabs.length < 2) tabs.push(await tab.another('#play'));
          tab = tabs.find((other) => other !== tab);
          await tab.page.bringToFront();
        },
      ];
      const slip = random.below(2 * slips.length);
      await (slips[slip] ?? (() => goForward(tab, game, random)))();
      await tab.settled();
      while (await tab.$('#retry:visible').count()) await tab.press('Try again');
      game = await check(tab);
      if (slip === 0 || (slip >= 5 && slip < slips.length)) assert.equal(game.record, record);
    }
  });
}
