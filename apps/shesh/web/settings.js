// The forms for a new match and for the tutor, which keep their values between visits.
import { byId, field } from './dom.js';
import { recall, remember } from './storage/stored.js';

const form = byId('new-form', HTMLFormElement);
const tutor = byId('tutor', HTMLSelectElement);
const KEPT = ['match', 'level', 'cubeless', 'opening', 'triple', 'variant'];
const SETTLED_BY_POSITION = ['match', 'variant'];

function followFrom() {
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
  followFrom();
}

export const newMatchSettings = () =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`.trim()]).filter(([, value]) => value));

export const tutorSettings = () => (tutor.value ? { tutor_threshold: tutor.value } : {});

form.addEventListener('input', ({ target }) => {
  const { name, value } = /** @type {HTMLInputElement} */ (target);
  if (KEPT.includes(name)) remember('settings', { ...recall('settings'), [name]: value });
  followFrom();
});
tutor.addEventListener('change', () => remember('tutor', tutor.value));
