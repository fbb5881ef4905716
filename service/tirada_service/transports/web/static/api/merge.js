/** Joining two people's changes to one thing. */

/**
 * @typedef {Record<string, unknown>} Values
 * @typedef {{ name: string }} Entry
 * @typedef {(string | (string | undefined)[])[]} Path An entry of a list goes by the names that each has for it.
 * @typedef {(path: Path, mine: unknown, theirs: unknown) => unknown} Settle Decides a field that both changed.
 */

/**
 * @param {unknown} value
 * @returns {value is Values}
 */
const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * @param {unknown} value
 * @returns {value is Entry[]}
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
 * A list's entries by the names that they had in the base. A new name in the place of one that has gone is taken
 * for that entry renamed, unless the other side has both.
 * @param {Entry[]} base
 * @param {Entry[]} list
 * @param {Entry[]} other
 */
function byFormerName(base, list, other) {
  /** @type {(entries: Entry[], entry: Entry) => boolean} */
  const has = (entries, { name }) => entries.some((each) => each.name === name);
  /** @type {(entries: Entry[], entry: Entry) => number} How many of those that stayed come before it. */
  const place = (entries, entry) =>
    entries.slice(0, entries.indexOf(entry)).filter((each) => has(base, each) && has(list, each)).length;

  const gone = new Set(base.filter((old) => !has(list, old)));
  return list.map((entry) => {
    const isNew = entry.name && !has(base, entry);
    const candidates = [...gone].filter(
      (old) => isNew && place(base, old) === place(list, entry) && !(has(other, old) && has(other, entry)),
    );
    const former = candidates.find((old) => same({ ...old, name: entry.name }, entry)) ?? candidates[0];
    gone.delete(former);
    return { name: (former ?? entry).name, entry };
  });
}

/**
 * My entries, in their order if it was they who moved some.
 * @template {Entry} T
 * @param {Entry[]} base
 * @param {T[]} mine
 * @param {Entry[]} theirs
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
  /** @param {Entry} entry */
  const place = ({ name }) => (other.includes(name) ? other.indexOf(name) : other.length);
  return [...mine].sort((a, b) => place(a) - place(b));
}

/**
 * Objects are joined a field at a time, and lists an entry at a time if their entries have names or are texts.
 * @param {unknown} base What both began from.
 * @param {unknown} mine
 * @param {unknown} theirs
 * @param {Settle} settle
 * @param {Path} [path]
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
    const [own, other] = [byFormerName(base, mine, theirs), byFormerName(base, theirs, mine)];
    /** @param {{ name: string, entry?: Entry }} one */
    function joined({ name, entry }) {
      const old = /** @type {Entry[]} */ (base).find((each) => each.name === name);
      const their = other.find((each) => each.name === name)?.entry;
      return merge(old, entry, their, settle, [...path, [entry?.name, their?.name]]);
    }
    const onlyTheirs = other.filter(({ name }) => !own.some((each) => each.name === name));
    return [...inOrder(base, own, other), ...onlyTheirs.map(({ name }) => ({ name }))]
      .map(joined)
      .filter(Boolean);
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
