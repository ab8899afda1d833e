// Setting up or pasting a position, and seeing what the bot makes of it.
import { ask } from './api.js';
import { BAR, OFF, TOP_BAR, drawBoard, listenToBoard } from './board.js';
import { attempt, byId, isShowing, on, part, setAddress } from './dom.js';
import { verdictOn } from './verdict.js';

/** @import { Play, Table } from './api.js' */

const form = byId('situation', HTMLFormElement);
const pasted = byId('paste', HTMLTextAreaElement);

/** @type {Table | null} */
let table = null;
let latest = 0;

/** @param {string} name */
const field = (name) => /** @type {HTMLInputElement} */ (form.elements.namedItem(name));

/** @param {Table} shown */
function fillForm(shown) {
  field('dice').value = shown.dice?.join('') ?? '';
  field('cube').value = String(shown.cube);
  field('owner').value = shown.owner;
  field('match').value = shown.match ? String(shown.match) : '';
  field('score').value = shown.match ? shown.score.join('-') : '';
  for (const rule of /** @type {const} */ (['crawford', 'jacoby', 'beavers'])) field(rule).checked = shown[rule];
}

/** @param {object} query */
async function load(query) {
  const ticket = ++latest;
  part('verdict').replaceChildren();
  const shown = await ask('show', query);
  if (ticket !== latest || !isShowing('position')) return;
  table = shown;
  pasted.value = shown.xgid;
  fillForm(shown);
  setAddress('position', shown.xgid);
  drawBoard(shown);

  /** @param {Play} play */
  const point = ({ steps }) => drawBoard(shown, { arrows: [{ steps, kind: 'best' }] });
  const { element, best } = await verdictOn({ position: shown.xgid, plies: field('plies').value }, shown, point);
  if (ticket !== latest || !isShowing('position')) return;
  part('verdict').replaceChildren(element);
  if (best) point(best);
}

/**
 * The board is drawn first, since it may pass through states that the server refuses.
 * @param {(edited: Table) => void} change
 */
function edit(change) {
  if (!table) return null;
  change(table);
  drawBoard(table);
  const sides = table.board.map((counts) =>
    counts.flatMap((count, place) => (count && place !== OFF ? [`${place}:${count}`] : [])).join(' '));
  const isMatch = Number(field('match').value) !== 0;
  return load({
    position: sides.join(' / '),
    dice: field('dice').value || null,
    cube: field('cube').value || table.cube,
    owner: field('owner').value,
    ...(isMatch ? { match: field('match').value, score: field('score').value || '0-0', crawford: field('crawford').checked }
      : { jacoby: field('jacoby').checked, beavers: field('beavers').checked }),
  });
}

/** @type {(edited: Table, place: number) => void} */
function paint({ board }, place) {
  const brush = byId('brush', HTMLSelectElement).value;
  const places = place === BAR ? [BAR, null] : place === TOP_BAR ? [null, BAR] : [place, BAR - place];
  const occupied = places.findIndex((own, side) => own !== null && board[side][own] > 0);
  const painted = places.includes(null) ? places.indexOf(BAR) : Number(brush);
  const removes = brush === 'remove' || (occupied >= 0 && occupied !== painted);
  const side = removes ? occupied : painted;
  const own = places[side];
  if (place === OFF || !own || (!removes && board[side][OFF] === 0)) return;
  board[side][own] += removes ? -1 : 1;
  board[side][OFF] -= removes ? -1 : 1;
}

/** @param {Table} edited */
function swapSides(edited) {
  edited.board.reverse();
  edited.score.reverse();
  edited.owner = edited.owner === 'centre' ? 'centre' : edited.owner === 'me' ? 'opp' : 'me';
  fillForm(edited);
}

/** @param {string} position */
export function showPosition(position) {
  listenToBoard({ click: (place) => attempt(() => edit((edited) => paint(edited, place))) });
  return load({ position: position || pasted.value || 'start' });
}

on('paste-form', 'submit', () => load({ position: pasted.value }));
on('situation', 'change', () => edit(() => {}));
on('situation', 'submit', () => edit(() => {}));
on('swap', 'click', () => edit(swapSides));
on('reset', 'click', () => load({ position: 'start' }));
on('clear', 'click', () => {
  for (const counts of table?.board ?? []) counts.fill(0).fill(15, OFF, OFF + 1);
  part('verdict').replaceChildren();
  if (table) drawBoard({ ...table, pips: [0, 0] });
});
