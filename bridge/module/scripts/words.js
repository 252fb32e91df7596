/**
 * The module's own words, in this user's language.
 * @param {string} key Its path in the language file, below HEADLONG.
 * @param {Record<string, string>} [values] What its placeholders stand for.
 */
export function say(key, values = {}) {
  return game.i18n.format(`HEADLONG.${key}`, values);
}
