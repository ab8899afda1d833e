// Stands in for the board's language.js in a report, which is in English.

/**
 * Each value is isolated, so that a name in Hebrew does not reorder the words round it.
 * @type {(english: string, values?: Record<string, string | number>) => string}
 */
export const t = (english, values) => (values ? english.replace(/\{(\w+)\}/g, (_, name) => `\u2068${values[name]}\u2069`) : english);
