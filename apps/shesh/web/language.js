// The page is written in English, and strings.js has the Hebrew for each phrase.
import { recall, remember } from './storage/stored.js';
import { HEBREW } from './strings.js';

const isHebrew = (recall('language') ?? navigator.language).startsWith('he');

/**
 * Keeps a play left to right within Hebrew, and a Hebrew name whole within English.
 * @param {string | number} value
 */
const isolated = (value) => (isHebrew || /[^ -~]/.test(`${value}`) ? `\u2068${value}\u2069` : `${value}`);

/** @type {(english: string, values?: Record<string, string | number>) => string} */
export function t(english, values) {
  const phrase = isHebrew && Object.hasOwn(HEBREW, english) ? HEBREW[english] : english;
  return values ? phrase.replace(/\{(\w+)\}/g, (_, name) => isolated(values[name])) : phrase;
}

export function translatePage() {
  if (!isHebrew) return;
  Object.assign(document.documentElement, { lang: 'he', dir: 'rtl' });
  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; (node = texts.nextNode());) {
    node.nodeValue = node.nodeValue?.replace(/\S(.*\S)?/s, (text) => t(text.replace(/\s+/g, ' '))) ?? '';
  }
  for (const name of ['aria-label', 'placeholder']) {
    for (const element of document.querySelectorAll(`[${name}]`)) element.setAttribute(name, t(element.getAttribute(name) ?? ''));
  }
}

// All state is in the address or in storage, so a reload loses nothing.
export function switchLanguage() {
  remember('language', isHebrew ? 'en' : 'he');
  location.reload();
}
