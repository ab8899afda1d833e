// The page's one board, on which checkers can be clicked and moved.
import { BAR, CELL, MIDDLE, OFF, POINTS, TOP, TOP_BAR, checker, drawEmptyBoard, drawPieces, playerLine, spotOf, turnBoard } from './diagram.js';
import { byId, on, part, svg } from './dom.js';
import { t } from './language.js';
import { recall, remember } from './storage/stored.js';

/** @import { Step, Table } from './api.js' */
/** @import { Marks, Spot } from './diagram.js' */

export const root = byId('board', SVGSVGElement);
const pieces = svg('g');
/** @type {{table: Table, marks: Marks} | null} */
let drawn = null;

/** @param {Spot} spot */
export const checkerInHand = (spot) => checker(spot, drawn?.table.seat ?? 1);

/** @type {(table: Table, marks?: Marks) => void} */
export function drawBoard(table, marks = {}) {
  drawn = { table, marks };
  pieces.replaceChildren(...drawPieces(table, marks));
  const [bottomName, topName] = marks.names ?? [t('On roll'), t('Opponent')];
  part('bottom-player').replaceChildren(...playerLine(table, 0, bottomName));
  part('top-player').replaceChildren(...playerLine(table, 1, topName));
}

/**
 * The same position from the other chair.
 * @type {(table: Table) => Table}
 */
export const turnedRound = ({ board, pips, score, seat, owner, ...rest }) => ({
  ...rest, board: [board[1], board[0]], pips: [pips[1], pips[0]], score: [score[1], score[0]], seat: 1 - seat,
  owner: /** @type {const} */ ({ me: 'opp', opp: 'me', centre: 'centre' })[owner],
});

/**
 * Moves the top side's checkers one at a time, from the position before its play.
 * @type {(before: Table, steps: Step[], marks: Marks, signal: AbortSignal) => Promise<void>}
 */
export async function slideCheckers(before, steps, marks, signal) {
  const table = structuredClone(before);
  const [bottom, top] = table.board;
  for (const [from, to] of steps) {
    const path = [spotOf(from, top[from]--, true), spotOf(to, top[to] + 1, true)];
    const moving = checker(path[1], 1 - table.seat);
    drawBoard(table, marks);
    pieces.append(moving);
    moving.classList.add('sliding');
    await moving.animate(path.map(({ x, y }) => ({ transform: `translate(${x}px, ${y}px)` })),
      { duration: 380, easing: 'ease-in-out' }).finished;
    signal.throwIfAborted();
    top[to]++;
    if (to !== OFF) bottom[BAR] += bottom.splice(BAR - to, 1, 0)[0];
  }
}

/** @param {number} place */
function placeButton(place) {
  const { x, y } = place === TOP_BAR ? spotOf(BAR, 1, true) : spotOf(place, 1);
  const name = { [OFF]: t('Bear off'), [BAR]: t('Bar'), [TOP_BAR]: t('Bar') }[place] ?? t('Point {place}', { place });
  return svg('rect', {
    x: x - CELL / 2, y: y < MIDDLE ? TOP : MIDDLE, width: CELL, height: MIDDLE - TOP,
    class: 'place', tabindex: 0, role: 'button', 'aria-label': name, 'data-place': place,
  });
}

function layOut() {
  root.replaceChildren(...drawEmptyBoard(), pieces, ...[BAR, ...POINTS, OFF, TOP_BAR].map(placeButton));
  if (drawn) drawBoard(drawn.table, drawn.marks);
}

if (recall('clockwise')) turnBoard();
layOut();
on('direction', 'click', () => {
  remember('clockwise', turnBoard());
  layOut();
});
