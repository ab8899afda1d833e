// Whose profile and practice these are, and of which decisions. Both views show the one form for that.
// The player and the joined names are kept in the browser, and the filters in the address.
import { readAddress, redraw, setAddress, visit } from './address.js';
import { ask } from './api.js';
import { shownName } from './diagram.js';
import { button, byId, field, on, part } from './dom.js';
import { t } from './language.js';
import { keepSummary, keptMatches, keptReview } from './storage/library.js';
import { choosePlayer, isAmong, joinNames, keptNames, namesOf, setNames } from './storage/names.js';
import { isRefusal } from './tasks.js';

/** @import { Address } from './address.js' */
/** @import { Profile, Summary } from './api.js' */
/** @typedef {Record<string, string>} Filters */

const FILTERS = ['decision', 'kind', 'away', 'since', 'until', 'min_loss'];
const MISTAKES = 20, LONGEST_MATCH = 25;
const hasRoom = matchMedia('(min-width: 40rem) and (min-height: 30rem)'); // for the form to stand open
const form = byId('filters', HTMLFormElement);
const [players, others, kinds] = ['player', 'join', 'kind'].map((id) => byId(id, HTMLSelectElement));

/** @type {(address: Address) => Filters} */
export const filtersIn = ({ options }) => Object.fromEntries(Object.entries(options).filter(([name, value]) => FILTERS.includes(name) && value));

/** @param {string} name */
function takeOut(name) {
  setNames(namesOf(players.value).filter((each) => !isAmong([name], each)));
  showChosenPlayer();
}

function showChosenPlayer() {
  choosePlayer(players.value);
  redraw();
}

/**
 * A summary of an earlier release cannot be filtered, so it is made again from its review.
 * @type {(summary: Summary, signal: AbortSignal) => Promise<Summary>}
 */
async function upToDate(summary, signal) {
  if (summary.version) return summary;
  const renewed = await ask('renew', { analysis: await keptReview(summary.id) }, signal).catch((error) => (isRefusal(error) ? summary : Promise.reject(error)));
  await keepSummary(renewed);
  return renewed;
}

/** @param {Profile} profile */
function fillNames({ player, names, players: everybody }) {
  const rest = everybody.map(({ name }) => name).filter((name) => !isAmong(names, name));
  /** @param {string} name */
  const option = (name) => new Option(shownName(name), name);
  part('scope-player').textContent = shownName(player);
  players.replaceChildren(...[player, ...rest].map(option));
  others.replaceChildren(new Option(t('Also plays as…'), ''), ...rest.map(option));
  part('names').replaceChildren(...names.slice(1).map((name) => Object.assign(
    button(t('{name} ×', { name: shownName(name) }), () => takeOut(name)),
    { title: t('Take this name out') })));
}

/** @param {Filters} filters */
function fillFilters(filters) {
  const [own = '', opp = ''] = filters.away?.split('-') ?? [];
  for (const [name, value] of Object.entries({ ...Object.fromEntries(FILTERS.map((each) => [each, ''])), ...filters, away: own, opp })) {
    if (field(form, name).value !== value) field(form, name).value = value; // which would disturb a date that is being typed
  }
  field(form, 'opp').disabled = !Number(own);
  const count = Object.keys(filters).length;
  part('unfilter').hidden = count === 0;
  part('scope-filters').textContent = count > 0 ? t('Player and filters ({count} on)', { count }) : t('Player and filters');
}

/**
 * Puts the form into the view, and gives the profile with the keys of its request, or null without matches.
 * Unless a player was chosen, the engine takes whoever played most.
 * @type {(address: Address, signal: AbortSignal) => Promise<{request: object, profile: Profile} | null>}
 */
export async function openCareer(address, signal) {
  const filters = filtersIn(address), scope = byId('scope', HTMLDetailsElement), place = part(`${address.view}-scope`);
  setAddress({ view: address.view, options: filters });
  if (!place.contains(scope)) {
    scope.open = address.view === 'profile' && hasRoom.matches;
    place.append(scope);
  }
  fillFilters(filters);
  const matches = [];
  for (const { summary } of (await keptMatches()).reverse()) matches.push(await upToDate(summary, signal));
  scope.hidden = matches.length === 0;
  if (matches.length === 0) return null;
  const present = matches.flatMap((match) => match.players.map(({ name }) => name)), chosen = keptNames().player;
  const player = [...new Set([chosen, ...namesOf(chosen)])].filter((name) => name && isAmong(present, name));
  const request = { matches, player, ...filters };
  const profile = await ask('profile', { ...request, top: MISTAKES }, signal);
  fillNames(profile);
  if (kinds.length === 1) kinds.append(...profile.kinds.map(({ kind }) => new Option(t(kind), kind, false, kind === filters.kind)));
  return { request, profile };
}

/** @param {HTMLInputElement} input */
function onFilterChange({ name, value, validity }) {
  if (!validity.valid) return; // such as a date whose year is half typed
  const address = readAddress();
  const own = field(form, 'away').value, opp = Number(own) ? field(form, 'opp').value : '';
  const change = name === 'away' || name === 'opp' ? { away: opp ? `${own}-${opp}` : own } : { [name]: value };
  visit({ view: address.view, options: filtersIn({ ...address, options: { ...address.options, ...change } }) });
}

for (const id of ['away', 'opp']) byId(id, HTMLSelectElement).append(...Array.from({ length: LONGEST_MATCH }, (_, i) => new Option(`${i + 1}`)));
on('filters', 'change', ({ target }) => onFilterChange(/** @type {HTMLInputElement} */ (target)));
on('filters', 'submit', () => {});
on('unfilter', 'click', () => visit({ view: readAddress().view }));
on('join', 'change', () => {
  joinNames([players.value, others.value]);
  showChosenPlayer();
});
on('player', 'change', showChosenPlayer);
