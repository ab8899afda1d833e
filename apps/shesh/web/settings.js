// The forms for a new match and for the tutor, which keep their values between visits.
import { byId, field, part } from './dom.js';
import { t } from './language.js';
import { recall, remember } from './storage/stored.js';

const form = byId('new-form', HTMLFormElement);
const tutor = byId('tutor', HTMLSelectElement);
const KEPT = ['match', 'level', 'pr', 'cubeless', 'opening', 'triple', 'variant'];
const SETTLED_BY_POSITION = ['match', 'variant'];

function followChoices() {
  part('pr-choice').hidden = field(form, 'pr').disabled = field(form, 'level').value !== 'pr';
  for (const name of SETTLED_BY_POSITION) field(form, name).disabled = field(form, 'from').value.trim() !== '';
}

/**
 * A position and a seed serve one match, so they are not kept.
 * @param {Record<string, string>} [given] by a link, such as a position to play from
 */
export function fillSettings(given = {}) {
  form.reset();
  const values = { ...recall('settings'), ...(given.from ? { triple: 'standard', cubeless: 'no', ...given } : {}) };
  for (const name of [...KEPT, 'from']) if (name in values) field(form, name).value = values[name];
  tutor.value = recall('tutor') ?? '';
  followChoices();
}

/** @param {import('./api.js').Game['levels']} levels */
export function labelLevels(levels) {
  for (const option of byId('level', HTMLSelectElement).options) {
    const level = levels.find(({ name }) => name === option.value);
    if (level) option.text = t('{level} (PR {pr})', { level: t(level.name), pr: level.pr });
  }
}

export function newMatchSettings() {
  const { pr, ...settings } = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]).filter(([, value]) => value));
  return { ...settings, level: pr ?? settings.level };
}

export const tutorSettings = () => (tutor.value ? { tutor_threshold: tutor.value } : {});

form.addEventListener('input', ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  if (KEPT.includes(name)) remember('settings', { ...recall('settings'), [name]: value });
  followChoices();
});
tutor.addEventListener('change', () => remember('tutor', tutor.value));
