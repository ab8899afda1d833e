// Stands in for the board's language.js in a report.
import { FIGURES_HEBREW } from '../phrases.js';
import { HEBREW_REASONS } from '../reason_strings.js';

/** @type {Record<string, string>} */
export const REPORT_HEBREW = {
  'עברית': 'English',
  'Turn the boards': 'היפוך כיוון הלוחות',
  'Match analysis': 'ניתוח דו־קרב',
  'Profile': 'פרופיל',
  '{first} against {second}': '{first} נגד {second}',
  'Match to {length}, analysed at {plies} plies.': 'דו־קרב עד {length}, נותח בעומק {plies}.',
  'Money play, analysed at {plies} plies.': 'משחק על כסף, נותח בעומק {plies}.',
  'Chance of winning the match, for {name}': 'הסיכוי לנצח בדו־קרב: {name}',
  'Chance of winning the game, for {name}': 'הסיכוי לנצח במשחק: {name}',
  'The line runs from 0% at the bottom to 100% at the top. Each red bar is a mistake.': 'הקו נע מ־0% למטה עד 100% למעלה. כל עמודה אדומה היא טעות.',
  'The games': 'המשחקים',
  'Game': 'משחק',
  'Result': 'תוצאה',
  'unfinished': 'לא הסתיים',
  '{name} wins {points}': 'ניצחון של {name}, בשווי {points}',
  '{name} wins {points} by resignation': 'ניצחון של {name} בכניעה, בשווי {points}',
  'Mistakes, worst first': 'הטעויות, מהחמורה ביותר',
  'No mistakes': 'אין טעויות',
  'Error': 'טעות',
  'Blunder': 'טעות גסה',
  'Jacoby rule': 'חוק ג׳קובי',
  'beavers': 'ביברים',
  'The figures': 'המספרים',
  'These need “shesh serve” to be running.': 'בשביל אלה צריך ש־shesh serve יפעל.',
  '{loss}, against {opponent}': '{loss}, נגד {opponent}',
  'Only these decisions: {filter}': 'רק ההחלטות האלה: {filter}',
  'Their matches': 'הדו־קרבות שבהן נעשו',
  'Against {opponent}, PR {pr} {date}': 'נגד {opponent}, PR {pr} {date}',
  'The whole review: “shesh analyze” on {file}': 'לניתוח המלא: shesh analyze על {file}',
  'Position': 'מצב',
};

export const language = { isHebrew: false };

/**
 * Each value is isolated, so that a name in one language does not reorder the words of the other.
 * @type {(english: string, values?: Record<string, string | number>) => string}
 */
export function t(english, values) {
  const phrases = [REPORT_HEBREW, FIGURES_HEBREW].find((each) => language.isHebrew && Object.hasOwn(each, english));
  const phrase = phrases?.[english] ?? english;
  return values ? phrase.replace(/\{(\w+)\}(%?)/g, (_, name, percent) => `\u2068${values[name]}${percent}\u2069`) : phrase;
}

/** @param {import('../api.js').Said} said */
export const inWords = (said) => (language.isHebrew && HEBREW_REASONS[said.kind] ? t(HEBREW_REASONS[said.kind], said) : said.text);
