// What the player should know, though nothing has failed: the engine's warnings, and news.
import { html, on, part } from './dom.js';
import { reworded, t } from './language.js';

/** @type {Set<string>} each is said once in a view, though every answer may repeat it */
const said = new Set();

/** @param {string[]} notices */
export function showNotices(notices) {
  for (const notice of notices) {
    if (said.has(notice)) continue;
    said.add(notice);
    part('notice-text').append(html('p', {}, notice));
    part('notice').hidden = false;
  }
}

/** @param {string[]} [warnings] */
export const showWarnings = (warnings = []) => showNotices(warnings.map((what) => t('Warning: {what}', { what: reworded(what) })));

function hide() {
  part('notice-text').replaceChildren();
  part('notice').hidden = true;
}

export function clearNotices() {
  said.clear();
  hide();
}

on('notice-close', 'click', hide);
