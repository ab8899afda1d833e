// The bot's opinion of a position, as a table.
import { ask } from './api.js';
import { html, percent, row, signed } from './dom.js';

/** @import { Play, Probs, Table } from './api.js' */

/** @type {(plays: Play[], choose: (play: Play) => void) => HTMLElement} */
function playsTable(plays, choose) {
  if (plays.length === 0) return html('p', {}, 'Nothing can move.');
  return html('table', {}, row(['Play', 'Equity', 'Loss', 'Win %', 'G %'], 'th'), ...plays.map((play, i) => {
    const { win, win_gammon: gammon } = play.probs;
    const line = row([play.play, signed(play.equity), i ? play.loss.toFixed(3) : '', percent(win), percent(gammon)]);
    line.tabIndex = 0;
    line.classList.toggle('good', i === 0);
    line.onclick = () => choose(play);
    line.onkeydown = (event) => void (event.key === 'Enter' && choose(play));
    return line;
  }));
}

/** @type {(title: string, probs: Probs, equities: [string, number][]) => HTMLElement} */
const equityTable = (title, probs, equities) => html('table', {}, html('caption', {}, title),
  ...equities.map(([name, equity]) => row([name, signed(equity)])),
  row(['Wins (gammons)', `${percent(probs.win)}% (${percent(probs.win_gammon)}%)`]),
  row(['Loses (gammons)', `${percent(1 - probs.win)}% (${percent(probs.lose_gammon)}%)`]));

/**
 * Ranked plays if there are dice, and otherwise the cube action.
 * @param {object} query
 * @param {Table} table
 * @param {(play: Play) => void} choose
 * @returns {Promise<{element: HTMLElement, best?: Play}>}
 */
export async function verdictOn(query, table, choose) {
  if (table.dice) {
    const { plays } = await ask('move', { ...query, top: 6 });
    return { element: playsTable(plays, choose), best: plays[0] };
  }
  /** @type {{equity: number, probs: Probs, no_cube_decision?: string}} */
  const { equity, probs, no_cube_decision: reason } = await ask('eval', query);
  if (reason) return { element: equityTable(`No cube decision: ${reason}`, probs, [['Equity', equity]]) };
  const cube = await ask('cube', query);
  return {
    element: equityTable(`Cube action: ${cube.action}`, cube.probs,
      [['No double', cube.no_double], ['Double, take', cube.double_take], ['Double, pass', cube.double_pass]]),
  };
}
