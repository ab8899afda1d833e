// Draws a training run from the JSON that report.c puts in the page.
import { html, part, row, signed, svg, table } from './dom.js';

/** @typedef {Record<string, any>} Metrics a line of metrics.jsonl */
/** @typedef {{x: number, y: number, spread: number}} Point the spread is drawn as a bar above and below */
/** @typedef {{name: string, points: Point[]}} Series */
/** @typedef {{dice: number[], best: string, equity: number, next: string, loss: number}} Opening */

const LEFT = 52, RIGHT = 462, TOP = 10, BOTTOM = 190;
const COLOURS = ['#b5452a', '#1f6fb2', '#1e7d45', '#7a4fa3', '#b8860b', '#0f8b8d', '#c2488c', '#26211c', '#8a8176'];

/** @type {{progress: string, runs: {name: string, metrics: Metrics[]}[], openings: Opening[], recipe: string, options: string}} */
const { progress, runs, openings, recipe, options } = JSON.parse(part('data').textContent ?? '');

/**
 * An axis that runs from one pixel to another, with about five round ticks that span the values.
 * @type {(values: number[], from: number, to: number) => {ticks: number[], pixel: (value: number) => number}}
 */
function axis(values, from, to) {
  const low = values.reduce((a, b) => Math.min(a, b)), high = values.reduce((a, b) => Math.max(a, b));
  const rough = Math.max(high - low, Math.max(Math.abs(high), 1e-3) / 50) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([2, 2.5, 5].find((factor) => rough <= factor * power) ?? 10);
  const first = Math.floor(low / step), steps = Math.max(Math.ceil(high / step) - first, 1);
  return {
    ticks: Array.from({ length: steps + 1 }, (_, i) => Number(((first + i) * step).toPrecision(6))),
    pixel: (value) => from + (to - from) * (value / step - first) / steps,
  };
}

/** @type {(title: string, all: Series[]) => HTMLElement[]} a line chart, unless there are no points */
function plot(title, all) {
  const drawn = all.map((series, i) => ({ ...series, color: COLOURS[i % COLOURS.length] })).filter(({ points }) => points.length > 0);
  const every = drawn.flatMap(({ points }) => points);
  if (every.length === 0) return [];
  const across = axis([0, ...every.map(({ x }) => x)], LEFT, RIGHT);
  const up = axis(every.flatMap(({ y, spread }) => [y - spread, y + spread]), BOTTOM, TOP);
  const curves = drawn.map(({ points, color }) => svg('g', { color },
    ...points.map(({ x, y, spread }) => svg('path', { class: 'spread', d: `M${across.pixel(x)} ${up.pixel(y - spread)}V${up.pixel(y + spread)}` })),
    svg('polyline', { points: points.map(({ x, y }) => `${across.pixel(x)},${up.pixel(y)}`).join(' ') }),
    ...points.slice(-1).map(({ x, y }) => svg('circle', { r: 3, cx: across.pixel(x), cy: up.pixel(y) }))));
  const chart = svg('svg', { class: 'plot', viewBox: '0 0 480 230', role: 'img' },
    ...up.ticks.map((tick) => svg('path', { d: `M${LEFT} ${up.pixel(tick)}H${RIGHT}` })),
    ...up.ticks.map((tick) => svg('text', { class: 'level', x: LEFT - 6, y: up.pixel(tick) + 4 }, `${tick}`)),
    ...across.ticks.map((tick) => svg('text', { x: across.pixel(tick), y: BOTTOM + 16 }, `${tick}`)),
    svg('text', { x: (LEFT + RIGHT) / 2, y: BOTTOM + 32 }, 'minutes'),
    ...curves.reverse()); // the first on top
  const legend = drawn.map(({ name, color }) => html('span', { style: `color: ${color}` }, `● ${name}`));
  return [html('figure', {}, html('figcaption', {}, title), chart, html('p', { class: 'legend' }, ...(all.length > 1 ? legend : [])))];
}

/** @type {(metrics: Metrics[], key: string) => Point[]} */
const pointsOf = (metrics, key) => metrics.filter((line) => typeof line[key] === 'number')
  .map((line) => ({ x: line.seconds / 60, y: line[key], spread: line[`${key}_ci95`] ?? 0 }));

/** @param {string} key */
const eachRun = (key) => runs.map(({ name, metrics }) => ({ name, points: pointsOf(metrics, key) }));

/** @param {string} key of an object in this run's metrics */
function eachMember(key) {
  const lines = runs[0].metrics.map((line) => ({ ...line[key], seconds: line.seconds }));
  const names = new Set(runs[0].metrics.flatMap((line) => Object.keys(line[key] ?? {})));
  return [...names].map((name) => ({ name, points: pointsOf(lines, name) }));
}

document.title = 'Training run';
part('reports').append(html('section', {}, html('h1', {}, document.title), html('p', {}, progress),
  html('div', { class: 'grid' },
    ...plot('Strength: cubeless points a game against the default net', eachRun('ppg')),
    ...plot('Loss on the reference file, in millipoints', eachRun('score')),
    ...plot('Error: root mean square TD error, in points', eachRun('td_error')),
    ...plot('Blind spots: the gap to rollouts at the worst positions found', eachMember('gaps')),
    ...plot('Scores: the gap to rollouts, by points needed', eachMember('score_gaps')),
    ...plot('Speed: games a second', eachRun('games_per_second')),
    ...plot('Learning rate', eachRun('rate'))),
  html('h2', {}, 'Openings, at 0 plies'),
  table('', ['Roll', 'Best', 'Equity', 'Next', 'Loss'], openings.map(({ dice, best, equity, next, loss }) =>
    row([dice.join(''), best, signed(equity), next, loss.toFixed(3)]))),
  html('h2', {}, 'Recipe'), html('code', {}, recipe), html('pre', {}, options)));
