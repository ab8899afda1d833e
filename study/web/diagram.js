// Draws a table as the parts of an SVG image. Places are in the bottom side's numbering.
import { html, svg } from './dom.js';
import { t } from './language.js';

/** @import { Step, Table } from './api.js' */
/** @typedef {{x: number, y: number}} Spot */
/** @typedef {{steps: Step[], kind: 'best' | 'made' | 'last'}} Arrows last: by the top side, already made */
/**
 * @typedef {object} Marks
 * @property {[string, string]} [names]
 * @property {boolean} [topRolls]
 * @property {number[]} [lastDice] those that the top side has just played
 * @property {number[]} [diceLeft]
 * @property {number[]} [movable]
 * @property {number | null} [selected]
 * @property {number[]} [targets]
 * @property {Arrows[]} [arrows]
 */

export const OFF = 0, BAR = 25, TOP_BAR = 26;
export const CELL = 43, RADIUS = 20, TALLEST = 5;
export const TOP = 24, MIDDLE = 260;
const LEFT = 50, BOTTOM = 496, BAR_X = LEFT + 6.5 * CELL, TRAY_X = 634;
export const POINTS = Array.from({ length: 24 }, (_, i) => 24 - i);
const DOTS = [[], [4], [0, 8], [0, 4, 8], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

let isClockwise = false; // the bottom side's direction of play, with its home board on the left

/** Turns what is drawn from now on, and returns whether that is clockwise. */
export const turnBoard = () => (isClockwise = !isClockwise);

/** @param {number} x as it is for anticlockwise play */
const directed = (x) => (isClockwise ? 2 * BAR_X - x : x);

/** @type {(place: number, height: number, isTop?: boolean) => Spot} */
export function spotOf(place, height, isTop = false) {
  const depth = RADIUS + (Math.min(Math.max(height, 1), TALLEST) - 1) * 2 * RADIUS;
  const column = place > 12 ? place - 13 : 12 - place;
  const spot = place === BAR ? { x: BAR_X, y: MIDDLE - 16 - depth }
    : place === OFF ? { x: TRAY_X, y: BOTTOM + 4 - 13 * height }
      : { x: LEFT + (column + (column >= 6 ? 1.5 : 0.5)) * CELL, y: place > 12 ? TOP + depth : BOTTOM - depth };
  return { x: directed(spot.x), y: isTop ? TOP + BOTTOM - spot.y : spot.y };
}

/** @type {(spot: Spot, className: string, ...children: SVGElement[]) => SVGElement} */
const at = ({ x, y }, className, ...children) =>
  svg('g', { transform: `translate(${x} ${y})`, class: className }, ...children);

/** @type {(width: number, height: number, rx: number) => SVGElement} */
const tile = (width, height, rx) => svg('rect', { x: -width / 2, y: -height / 2, width, height, rx, class: 'piece' });

/** @param {number} number */
const label = (number) => svg('text', { y: 7, class: 'mark' }, String(number));

/** @type {(spot: Spot, seat: number, count?: number) => SVGElement} */
export const checker = (spot, seat, count) => at(spot, `seat-${seat}`, svg('circle', { r: RADIUS - 0.5, class: 'piece' }),
  count ? label(count) : svg('circle', { r: 12, class: 'ring' }));

/** @type {(counts: number[], seat: number, isTop: boolean) => SVGElement[]} */
const drawSide = (counts, seat, isTop) => counts.flatMap((count, place) =>
  Array.from({ length: place === OFF ? count : Math.min(count, TALLEST) }, (_, i) => {
    const spot = spotOf(place, i + 1, isTop);
    if (place === OFF) return at(spot, `seat-${seat} off`, tile(36, 10, 3));
    return checker(spot, seat, i + 1 === TALLEST && count > TALLEST ? count : undefined);
  }));

/** @type {(dice: number[] | null | undefined, seat: number, isTop: boolean, diceLeft?: number[]) => SVGElement[]} */
function drawDice(dice, seat, isTop, diceLeft) {
  const faces = !dice ? [] : diceLeft && dice[0] === dice[1] ? [...dice, ...dice] : dice;
  return faces.map((face, i) => {
    const isUsed = diceLeft && (faces.length > 2 ? i < 4 - diceLeft.length : !diceLeft.includes(face));
    const x = BAR_X + (isTop ? -3.5 : 3.5) * CELL + (i - (faces.length - 1) / 2) * 48;
    const dots = (DOTS[face] ?? []).map((dot) =>
      svg('circle', { cx: (dot % 3 - 1) * 10, cy: (Math.floor(dot / 3) - 1) * 10, r: 4, class: 'mark' }));
    return at({ x, y: MIDDLE }, `${isTop ? 'top-die' : 'die'} seat-${isTop ? 1 - seat : seat}${isUsed ? ' used' : ''}`, tile(40, 40, 8), ...dots);
  });
}

/** @type {(table: Table) => SVGElement[]} */
function drawCube({ cube, owner, doubled, cubeless, crawford }) {
  const rest = { x: directed(LEFT / 2), y: { me: BOTTOM - RADIUS, opp: TOP + RADIUS, centre: MIDDLE }[owner] };
  const spot = doubled ? { x: BAR_X + 3.5 * CELL, y: MIDDLE } : rest;
  return cubeless || crawford ? [] : [at(spot, 'cube seat-1', tile(36, 36, 5), label(doubled ? 2 * cube : cube))];
}

/** @type {(table: Table, arrows: Arrows) => SVGElement[]} */
function drawArrows({ board }, { steps, kind }) {
  const isTop = kind === 'last';
  const counts = [...board[isTop ? 1 : 0]];
  for (const [from, to] of isTop ? steps : []) {
    counts[from]++;
    counts[to]--;
  }
  return steps.map(([from, to]) => {
    const start = spotOf(from, counts[from]--, isTop);
    const end = spotOf(to, ++counts[to], isTop);
    const angle = Math.atan2(end.y - start.y, end.x - start.x) * 180 / Math.PI;
    return svg('path', {
      d: `M0 -3H${Math.hypot(end.x - start.x, end.y - start.y) - 18}v-6l18 9l-18 9v-6H0z`,
      transform: `translate(${start.x} ${start.y + (kind === 'made' ? -8 : 0)}) rotate(${angle})`,
      class: `arrow ${kind}`,
    });
  });
}

/**
 * A match that was played here calls its player "You".
 * @param {string} name
 */
export const shownName = (name) => (name === 'You' ? t('You') : name);

/** @type {(table: Table, side: 0 | 1) => number} points beyond the length of a match do not count */
export const pointsOf = ({ match, score }, side) => Math.min(score[side], match || Infinity);

/** @type {(table: Table, side: 0 | 1, name: string) => HTMLElement[]} the name, which may be cut short, and the rest */
export function playerLine(table, side, name) {
  const { pips, match, crawford } = table, points = pointsOf(table, side);
  const facts = [t('{pips} pips', { pips: pips[side] }), match ? t('{points} of {match}', { points, match }) : t('score {points}', { points })];
  return [html('bdi', {}, shownName(name)), html('span', {}, ['', ...facts, ...(crawford ? [t('Crawford')] : [])].join(' · '))];
}

/** @type {(table: Table, marks: Marks) => SVGElement[]} */
export function drawPieces(table, marks) {
  const [bottom, top] = table.board;
  /** @type {(className: string, above: number) => (place: number) => SVGElement} */
  const halo = (className, above) => (place) =>
    at(spotOf(place, bottom[place] + above), className, svg('circle', { r: RADIUS }));
  return [
    ...drawSide(bottom, table.seat, false), ...drawSide(top, 1 - table.seat, true),
    ...drawCube(table), ...drawDice(table.dice, table.seat, Boolean(marks.topRolls), marks.diceLeft),
    ...drawDice(marks.lastDice, table.seat, true),
    ...(marks.arrows ?? []).flatMap((arrows) => drawArrows(table, arrows)),
    ...(marks.movable ?? []).map(halo('movable', 0)), ...(marks.targets ?? []).map(halo('target', 1)),
    ...(marks.selected ? [marks.selected] : []).map(halo('selected', 0))];
}

export function drawEmptyBoard() {
  return [
    svg('rect', { width: 660, height: 520, rx: 12, class: 'frame' }),
    svg('rect', { x: directed(TRAY_X) - 20, y: TOP, width: 40, height: BOTTOM - TOP, rx: 4, class: 'tray' }),
    ...[0, 7].map((column) => svg('rect', { x: LEFT + column * CELL, y: TOP, width: 6 * CELL, height: BOTTOM - TOP, class: 'field' })),
    ...POINTS.flatMap((point) => {
      const { x } = spotOf(point, 1);
      const [base, height] = point > 12 ? [TOP, 195] : [BOTTOM, -195];
      return [svg('path', { d: `M${x - CELL / 2} ${base}h${CELL}l${-CELL / 2} ${height}z`, class: `point-${point % 2}` }),
        svg('text', { x, y: point > 12 ? TOP - 7 : BOTTOM + 17, class: 'number' }, String(point))];
    }),
  ];
}
