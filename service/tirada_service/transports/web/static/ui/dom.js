/** Building elements. A string only ever becomes text, never markup. */

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | readonly (Leaf | readonly (Leaf | readonly Leaf[])[])[]} Content
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Attributes
 */

/** @param {Content[]} content */
const nodesOf = (content) =>
  content.flat(3).flatMap((leaf) => {
    if (leaf instanceof Node) return [leaf];
    return leaf || leaf === 0 ? [new Text(String(leaf))] : [];
  });

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes `onclick` and its like are listeners, and `--x` is a CSS variable.
 * @param {Content[]} content
 */
function build(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined)
      element.setAttribute(name, String(value));
  }
  element.append(...nodesOf(content));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Content} content
 */
export const h = (tag, attributes = {}, ...content) =>
  build(document.createElement(tag), attributes, content);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {...Content} content
 */
export const svg = (tag, attributes, ...content) =>
  build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);

/**
 * Replaces an element's content. If the focus was in it, it goes to the control that takes that place.
 * @param {Element} element
 * @param {...Content} content
 */
export function fill(element, ...content) {
  const controls = () => [...element.querySelectorAll("a, button, input, select, summary")];
  const place = controls().indexOf(/** @type {Element} */ (document.activeElement));
  element.replaceChildren(...nodesOf(content));
  const heir = controls()[place];
  if (heir instanceof HTMLElement) heir.focus({ preventScroll: true });
}

let ids = 0;
export const newId = () => `id${++ids}`;
