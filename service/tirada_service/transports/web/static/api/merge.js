/** Joining two people's changes to one thing. */

/**
 * @typedef {Record<string, unknown>} Values
 * @typedef {(path: string[], mine: unknown, theirs: unknown) => unknown} Settle Decides a field that both changed.
 */

/**
 * @param {unknown} value
 * @returns {value is Values}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} value
 * @returns {value is { name: string }[]}
 */
const isNamedList = (value) =>
  Array.isArray(value) && value.every((entry) => isObject(entry) && "name" in entry);

/** @param {unknown} value */
const isSet = (value) => Array.isArray(value) && value.every((entry) => typeof entry === "string");

/**
 * A form says "nothing" as a null, an empty text or an absence, according to how it began.
 * @param {unknown} value
 */
const print = (value) =>
  JSON.stringify(value, (_, part) => (part === null || part === "" ? undefined : part));

/** @type {(a: unknown, b: unknown) => boolean} */
export const same = (a, b) => print(a) === print(b);

/**
 * My entries, in their order if it was they who moved some.
 * @param {{ name: string }[]} base
 * @param {{ name: string }[]} mine
 * @param {{ name: string }[]} theirs
 */
function inOrder(base, mine, theirs) {
  const [before, own, other] = [base, mine, theirs].map((list) => list.map(({ name }) => name));
  const shared = before.filter((name) => own.includes(name) && other.includes(name));
  /** @param {string[]} names */
  const isMoved = (names) =>
    !same(
      names.filter((name) => shared.includes(name)),
      shared,
    );
  if (isMoved(own) || !isMoved(other)) return mine;
  /** @param {{ name: string }} entry */
  const place = ({ name }) => (other.includes(name) ? other.indexOf(name) : other.length);
  return [...mine].sort((a, b) => place(a) - place(b));
}

/**
 * Objects are joined a field at a time, and lists an entry at a time if their entries have names or are texts.
 * @param {unknown} base What both began from.
 * @param {unknown} mine
 * @param {unknown} theirs
 * @param {Settle} settle
 * @param {string[]} [path] An entry of a list goes by its name.
 * @returns {unknown}
 */
export function merge(base, mine, theirs, settle, path = []) {
  if (same(mine, base)) return theirs;
  if (same(theirs, base) || same(theirs, mine)) return mine;
  if (isObject(base) && isObject(mine) && isObject(theirs)) {
    const joined = (/** @type {string} */ key) =>
      merge(base[key], mine[key], theirs[key], settle, [...path, key]);
    return Object.fromEntries(Object.keys(mine).map((key) => [key, joined(key)]));
  }
  if (isSet(base) && isSet(mine) && isSet(theirs)) {
    const isNew = (/** @type {string} */ text) => !base.includes(text);
    return [
      ...new Set([...mine.filter((text) => isNew(text) || theirs.includes(text)), ...theirs.filter(isNew)]),
    ];
  }
  if (isNamedList(base) && isNamedList(mine) && isNamedList(theirs)) {
    /** @type {(list: { name: string }[], name: string) => unknown} */
    const entry = (list, name) => list.find((each) => each.name === name);
    /** @type {(name: string, own?: unknown) => unknown} */
    const joined = (name, own) => merge(entry(base, name), own, entry(theirs, name), settle, [...path, name]);
    const others = theirs.filter(({ name }) => !entry(mine, name));
    return [
      ...inOrder(base, mine, theirs).map((own) => joined(own.name, own)),
      ...others.map(({ name }) => joined(name)),
    ].filter(Boolean);
  }
  return settle(path, mine, theirs);
}

/**
 * The fields to send so that `before` becomes `after`. A list goes whole.
 * @param {Values} before
 * @param {Values} after
 * @returns {Values}
 */
export function changes(before, after) {
  const changed = Object.entries(after).filter(([key, value]) => !same(before[key], value));
  return Object.fromEntries(
    changed.map(([key, value]) => {
      const old = before[key];
      return [key, isObject(old) && isObject(value) ? changes(old, value) : value];
    }),
  );
}
