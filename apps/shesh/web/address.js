// The address is #VIEW/XGID?OPTIONS, and holds all that a view needs to show itself again.
import { cubeRuleOf } from './api.js';
import { byId } from './dom.js';

/** @typedef {{view: string, position?: string, options?: Record<string, string | number | undefined>}} Destination */
/** @typedef {{view: string, position: string, options: Record<string, string>}} Address */

/** @type {Record<string, string>} */
const USUAL = { triple: 'standard', plies: '2' };

/** @returns {Address} */
export function readAddress() {
  const [path, query] = location.hash.slice(1).split('?');
  const [view, ...rest] = path.split('/');
  // Unlike decodeURIComponent, this takes a stray % as it comes.
  const position = new URLSearchParams(`=${rest.join('/').replaceAll('+', '%2B')}`).get('') ?? '';
  return { view, position, options: Object.fromEntries(new URLSearchParams(query)) };
}

/** @param {Destination} destination with an ID that the engine wrote */
export function linkTo({ view, position, options = {} }) {
  const given = Object.entries({ ...options, ...cubeRuleOf(position) })
    .filter(([name, value]) => value !== undefined && `${value}` !== USUAL[name]);
  const query = new URLSearchParams(given.map(([name, value]) => [name, `${value}`])).toString();
  return `#${view}${position ? `/${position}` : ''}${query ? `?${query}` : ''}`;
}

/**
 * Notes where the view now stands, without a new entry in the history.
 * @param {Destination} destination
 */
export function setAddress(destination) {
  const link = linkTo(destination);
  if (link !== location.hash || !history.state?.isOwn) history.replaceState({ isOwn: true }, '', link);
  if (destination.view !== 'play') byId(`${destination.view}-tab`, HTMLAnchorElement).href = link;
}

export const redraw = () => window.dispatchEvent(new PopStateEvent('popstate'));

/** @param {Destination} destination */
export function visit(destination) {
  const link = linkTo(destination);
  if (link !== location.hash) history.pushState(null, '', link);
  redraw();
}

/** @param {string} view */
export const isShowing = (view) => document.body.dataset.view === view;
