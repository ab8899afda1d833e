// Every phrase has its Hebrew, and the engine's messages are reworded. This needs no browser.
import assert from 'node:assert/strict';
import { readFile, readdir } from 'node:fs/promises';
import { test } from 'node:test';
import { BOARD_HEBREW } from '../../apps/shesh/web/words/hebrew.js';
import { CAUSES, CONTEXTS } from '../../apps/shesh/web/words/messages.js';
import { FIGURES_HEBREW } from '../../study/web/phrases.js';
import { REPORT_HEBREW } from '../../study/web/report/language.js';

async function sources(path, pattern) {
  const place = new URL(`../../${path}/`, import.meta.url);
  const names = (await readdir(place, { recursive: true })).filter((name) => pattern.test(name));
  return (await Promise.all(names.map((name) => readFile(new URL(name, place), 'utf8')))).join('\n');
}

// With adjacent strings joined, and every blank as %s.
const asFormats = (c) => c.replace(/"[\s\\]*PRId64(\s*")?/g, (_, more) => (more ? 'd' : 'd"')).replace(/"[\s\\]*"/g, '').replace(/%[.*\d]*(zu|[dsc])/g, '%s');

test('every phrase in the scripts has its Hebrew, once, with the same blanks', async () => {
  const blanks = (phrase) => phrase.match(/\{\w+\}/g)?.sort();
  const places = [['apps/shesh/web', /\.js$/, BOARD_HEBREW], ['study/web', /^\w+\.js$/, {}], ['study/web/report', /\.js$/, REPORT_HEBREW]];
  for (const [path, pattern, own] of places) {
    const hebrew = { ...own, ...FIGURES_HEBREW };
    for (const [, phrase] of (await sources(path, pattern)).matchAll(/\bt\('(.*?)'/g)) assert.ok(hebrew[phrase], phrase);
    for (const [english, phrase] of Object.entries(hebrew)) assert.deepEqual(blanks(phrase), blanks(english));
    assert.deepEqual(Object.keys(own).filter((english) => english in FIGURES_HEBREW), []);
  }
});

test('every kind of position has its Hebrew', async () => {
  const kinds = [...(await sources('study', /^game_type\.c$/)).matchAll(/\[TYPE_\w+\] = "(.*)"/g)].map(([, kind]) => kind);
  assert.ok(kinds.length > 10);
  assert.deepEqual(kinds.filter((kind) => !FIGURES_HEBREW[kind]), []);
});

test('each reworded message is still the engine’s, and none speaks of options', async () => {
  const folders = ['api', 'apps/shesh/serve', 'base', 'engine', 'eval', 'study'];
  const engine = asFormats((await Promise.all(folders.map((path) => sources(path, /\.[ch]$/)))).join('\n'));
  assert.deepEqual(CAUSES.filter(([format]) => !engine.includes(asFormats(format))), []);
  for (const [format, hebrew, english = format] of [...CONTEXTS, ...CAUSES]) assert.doesNotMatch(hebrew + english, /--|'shesh /);
});

test('every refusal of a typed play has its Hebrew', async () => {
  const listed = CAUSES.map(([format]) => asFormats(format));
  const refusals = [...asFormats(await sources('engine/formats', /^notation_reader\.c$/)).matchAll(/bad_input\(\s*[\w>-]+,\s*"(.*?)"/g)];
  assert.ok(refusals.length > 10);
  assert.deepEqual(refusals.map(([, format]) => format).filter((format) => !listed.includes(format)), []);
});
