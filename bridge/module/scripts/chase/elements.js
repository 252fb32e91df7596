/** Making the panel's elements. Text only ever goes in as text. */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} names Its classes, each without the prefix that all of them share.
 * @param {(Node | string | false | null | undefined)[]} children Those that are empty are left out.
 */
export function make(tag, names, ...children) {
  const element = document.createElement(tag);
  element.classList.add(...names.split(" ").filter(Boolean).map((name) => `headlong-chase-${name}`));
  for (const child of children) if (child) element.append(child);
  return element;
}

/** @param {string} text @param {string} names @param {() => unknown} pressed */
export function button(text, names, pressed) {
  const made = make("button", names, text);
  made.type = "button";
  made.addEventListener("click", () => pressed());
  return made;
}
