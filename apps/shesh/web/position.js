// Setting up or pasting a position. The address holds it, and an edit asks the engine to change
// one thing in that, so nothing else can be lost.
import { isShowing, readAddress, setAddress, visit } from './address.js';
import { ask, queryAt } from './api.js';
import { drawBoard } from './board.js';
import { BAR, OFF, TOP_BAR } from './diagram.js';
import { byId, field, html, on, part } from './dom.js';
import { t } from './language.js';
import { showWarnings } from './notices.js';
import { listenToBoard } from './pointer.js';
import { Slot, inTurn } from './tasks.js';
import { MAX_PLIES } from './transport.js';
import { explain, judgeWithoutCube } from './why.js';

/** @import { Address } from './address.js' */
/** @import { Query, Step, Table } from './api.js' */

const form = byId('situation', HTMLFormElement);
const pasted = byId('paste', HTMLTextAreaElement);
const judging = new Slot();

/** @type {Table | null} on the board, which in the middle of a set-up need not be a legal position */
let shown = null;

/** @type {(address: Address) => Query} */
const queryOf = ({ position, options: { plies, triple, cubeless } }) =>
  ({ position: position || 'start', plies: Number(plies) > MAX_PLIES ? MAX_PLIES : plies, triple, cubeless });

/** @type {(now: Table) => Table} */
const emptied = (now) => ({ ...now, pips: [0, 0], board: [now.board[0].map(onlyOff), now.board[1].map(onlyOff)] });
/** @type {(count: number, place: number) => number} */
const onlyOff = (_, place) => (place === OFF ? 15 : 0);

/** @type {(table: Table) => [string, string]} */
const namesOf = ({ doubled }) => (doubled ? [t('Doubler'), t('Taker')] : [t('On roll'), t('Opponent')]);

/** @type {(now: Table, steps?: Step[]) => void} */
const draw = (now, steps = []) => drawBoard(now, { names: namesOf(now), arrows: [{ steps, kind: 'best' }] });

/** @param {Table} now */
function fillForm(now) {
  const cube = `${now.cube} ${now.owner}`;
  const cubes = byId('cube', HTMLSelectElement);
  const values = { dice: now.dice?.join(''), match: now.match, own: now.score[0], opp: now.score[1] };
  for (const [name, value] of Object.entries(values)) {
    const input = field(form, name);
    if (input.value === input.defaultValue) input.value = input.defaultValue = `${value || ''}`; // unless it is being typed in
  }
  if (![...cubes.options].some(({ value }) => value === cube)) cubes.add(cubeOption(now.cube, now.owner));
  cubes.value = cube;
  field(form, 'plies').value = `${queryOf(readAddress()).plies ?? 2}`;
  for (const rule of /** @type {const} */ (['crawford', 'jacoby', 'beavers', 'cubeless'])) field(form, rule).checked = now[rule];
}

/** @type {(cube: number, owner: Table['owner']) => HTMLOptionElement} */
const cubeOption = (cube, owner) =>
  new Option({ me: t('{cube}, bottom', { cube }), opp: t('{cube}, top', { cube }), centre: t('{cube}, centre', { cube }) }[owner], `${cube} ${owner}`);

/** @type {(query: Query, now: Table, options: Address['options'], signal: AbortSignal) => Promise<HTMLElement>} */
async function verdictOn(query, now, { made, run }, signal) {
  if (now.board.some((counts) => counts[OFF] === 15)) return html('p', {}, t('Give each side a checker.'));
  const decision = (!now.dice && !now.doubled && await judgeWithoutCube(query, signal))
    || await ask('decision', { ...query, [now.dice ? 'play' : 'action']: made }, signal);
  draw(now, decision.best_steps);
  return explain({ query, decision, name: namesOf(now)[Number(now.doubled)], onChoose: ({ steps }) => draw(now, steps), run });
}

/** @param {Table} now */
const checkersOf = ({ board }) => board.map((counts) =>
  counts.flatMap((count, place) => (count && place !== OFF ? [`${place}:${count}`] : [])).join(' ')).join(' / ');

/**
 * No ID holds an empty board. The address then keeps the last checkers, and says that they are gone.
 * @param {(wanted: Table) => object | null} change gives what to ask for, and may rearrange its copy of the checkers
 * @param {Record<string, string>} [options]
 */
function edit(change, options = {}) {
  inTurn(async () => {
    if (!shown || !isShowing('position')) return;
    const before = shown, wanted = structuredClone(shown);
    const request = change(wanted);
    if (!request) return;
    const { position, plies, triple, cubeless } = queryOf(readAddress());
    const empty = wanted.board.every((counts) => counts[OFF] === 15) ? 'yes' : undefined;
    const now = await ask('show', { position, cubeless, checkers: empty ? null : checkersOf(wanted), ...request }).finally(() => fillForm(before));
    if (!isShowing('position')) return;
    shown = empty ? emptied(now) : now;
    visit({ view: 'position', position: now.xgid, options: { plies, triple, empty, ...options } });
  });
}

/** @param {string} position */
function load(position) {
  inTurn(async () => {
    const now = await ask('show', { position });
    if (!isShowing('position')) return;
    if (pasted.value === position) pasted.value = '';
    shown = now;
    visit({ view: 'position', position: now.xgid, options: { plies: readAddress().options.plies } });
    showWarnings(now.warnings); // again, as the visit has cleared them
  });
}

/** @type {(now: Table, place: number, brush: string) => object | null} */
function paint({ board }, place, brush) {
  const places = place >= BAR ? [BAR, BAR] : [place, BAR - place];
  const holder = place >= BAR ? Number(place === TOP_BAR) : places.findIndex((own, side) => board[side][own] > 0);
  const removes = brush === 'remove' || (place < BAR && holder >= 0 && holder !== Number(brush));
  const side = removes ? holder : Number(brush);
  const [from, to] = removes ? [places[side], OFF] : [OFF, places[side]];
  if (place === OFF || !board[side]?.[from]) return null;
  board[side][from]--;
  board[side][to]++;
  judging.cancel();
  return {};
}

/** @param {Address} address */
export function showPosition(address) {
  const brush = byId('brush', HTMLSelectElement);
  listenToBoard({
    click(place) {
      const { value } = brush;
      edit((now) => paint(now, place, value));
    },
  });
  part('verdict').replaceChildren();
  judging.run(async (signal) => {
    const query = queryOf(address);
    const { xgid, ...read } = await ask('show', { position: query.position, cubeless: query.cubeless }, signal);
    const now = (shown = address.options.empty ? emptied(read) : read);
    setAddress({ view: 'position', position: xgid, options: { ...address.options, plies: query.plies, cubeless: undefined, run: undefined } });
    part('xgid').textContent = address.options.empty ? '' : xgid;
    fillForm(now);
    draw(now);
    part('verdict').replaceChildren(await verdictOn({ ...query, ...queryAt(xgid) }, now, address.options, signal));
  });
}

/** @param {HTMLInputElement} input */
function onFieldChange(input) {
  const { name, type, checked } = input;
  const value = input.value.trim();
  const [cube, owner] = value.split(' ');
  if (input instanceof HTMLInputElement && type !== 'checkbox') input.defaultValue = input.value;
  if (name === 'plies') edit(() => ({}), { plies: value, made: readAddress().options.made });
  else if (name === 'cube') edit(() => ({ cube, owner }));
  else if (name === 'own') edit(({ score }) => ({ score: `${value || 0}-${score[1]}` }));
  else if (name === 'opp') edit(({ score }) => ({ score: `${score[0]}-${value || 0}` }));
  else edit(() => ({ [name]: type === 'checkbox' ? checked : value || (name === 'dice' ? 'none' : 0) }));
}

byId('cube', HTMLSelectElement).append(cubeOption(1, 'centre'),
  ...[2, 4, 8, 16, 32, 64].flatMap((cube) => [cubeOption(cube, 'me'), cubeOption(cube, 'opp')]));
byId('plies', HTMLSelectElement).append(...Array.from({ length: MAX_PLIES + 1 }, (_, plies) => new Option(`${plies}`, `${plies}`, false, plies === 2)));
on('situation', 'change', ({ target }) => onFieldChange(/** @type {HTMLInputElement} */ (target)));
on('situation', 'submit', () => {});
on('paste-form', 'submit', () => load(pasted.value));
on('swap', 'click', () => edit(() => ({ swap: true })));
on('reset', 'click', () => load('start'));
on('clear', 'click', () => edit((wanted) => {
  wanted.board = emptied(wanted).board;
  return {};
}));
pasted.addEventListener('paste', (event) => {
  event.preventDefault();
  pasted.value = event.clipboardData?.getData('text') ?? '';
  load(pasted.value);
});
pasted.addEventListener('keydown', (event) => {
  if (event.key !== 'Enter' || event.shiftKey) return;
  event.preventDefault();
  load(pasted.value);
});
