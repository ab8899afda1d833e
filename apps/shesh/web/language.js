// The page is written in English, and each phrase has its Hebrew.
import { FIGURES_HEBREW } from './phrases.js';
import { HEBREW_REASONS } from './reason_strings.js';
import { recall, remember } from './storage/stored.js';
import { BOARD_HEBREW } from './words/hebrew.js';
import { CAUSES, CONTEXTS } from './words/messages.js';

const HEBREW = { ...FIGURES_HEBREW, ...BOARD_HEBREW };
const isHebrew = (recall('language') ?? navigator.language).startsWith('he');

/**
 * Keeps a play left to right within Hebrew, and a Hebrew name whole within English.
 * @param {string | number} value
 */
const isolated = (value) => (isHebrew || /[^ -~]/.test(`${value}`) ? `\u2068${value}\u2069` : `${value}`);

/** @type {(english: string, values?: Record<string, string | number>) => string} */
export function t(english, values) {
  const phrase = isHebrew && Object.hasOwn(HEBREW, english) ? HEBREW[english] : english;
  return values ? phrase.replace(/\{(\w+)\}(%?)/g, (_, name, percent) => isolated(values[name] + percent)) : phrase;
}

/** @param {import('./api.js').Said} said */
export const inWords = (said) => (isHebrew && HEBREW_REASONS[said.kind] ? t(HEBREW_REASONS[said.kind], said) : said.text);

/**
 * What `message` has in the blanks of a C format, or null if that is not its format.
 * @type {(format: string, message: string) => string[] | null}
 */
const blanksIn = (format, message) =>
  message.match(new RegExp(`^${format.replace(/[^\w% ]/g, '\\$&').replaceAll('%d', '(-?\\d+)').replaceAll('%s', '(.*?)')}$`, 's'))?.slice(1) ?? null;

/**
 * The engine writes in English, for a command line. This is its message in the page's language and terms.
 * One that is not listed stays as it is.
 * @type {(message: string) => string}
 */
export function reworded(message) {
  /** @type {(wording: import('./words/messages.js').Wording, blanks: string[]) => string} */
  function filled([format, hebrew, english], blanks) {
    let count = 0;
    const phrase = isHebrew ? hebrew : english ?? format.replace(/%[ds]/g, () => `{${++count}}`);
    return phrase.replace(/\{(\d)\}/g, (_, number) => isolated(reworded(blanks[number - 1])));
  }
  for (const wording of CONTEXTS) {
    const blanks = blanksIn(`${wording[0]}: %s`, message);
    if (blanks) return [filled(wording, blanks), reworded(blanks[blanks.length - 1])].filter(Boolean).join(': ');
  }
  for (const wording of CAUSES) {
    const blanks = blanksIn(wording[0], message);
    if (blanks) return filled(wording, blanks);
  }
  return message;
}

export function translatePage() {
  if (!isHebrew) return;
  Object.assign(document.documentElement, { lang: 'he', dir: 'rtl' });
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    node.nodeValue = node.nodeValue?.replace(/\S(.*\S)?/s, (text) => t(text.replace(/\s+/g, ' '))) ?? '';
  }
  for (const name of ['aria-label', 'placeholder', 'title']) {
    for (const element of document.querySelectorAll(`[${name}]`)) element.setAttribute(name, t(element.getAttribute(name) ?? ''));
  }
}

// All state is in the address or in storage, so a reload loses nothing.
export function switchLanguage() {
  remember('language', isHebrew ? 'en' : 'he');
  location.reload();
}
