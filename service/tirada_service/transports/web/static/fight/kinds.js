/** Characters that are alike but for the numbers in their names, as copies are. */

/** @param {{ name: string, count: number }} kind */
export const counted = ({ name, count }) => `${count} × ${name}`;

/**
 * The most numerous first.
 * @template {{ name: string }} C
 * @param {C[]} characters
 * @param {(character: C) => unknown} [likeness] What else they must share.
 * @returns {{ name: string, model: C, count: number }[]} Two kinds of one name go by the names of their first.
 */
export function kindsOf(characters, likeness) {
  /** @type {Map<string, { name: string, model: C, count: number }>} */
  const kinds = new Map();
  for (const model of characters) {
    const name = model.name.replace(/( \d+| ?#\d+| ?\(\d+\))$/, "");
    const key = JSON.stringify([name, likeness?.(model)]);
    const kind = kinds.get(key) ?? { name, model, count: 0 };
    kinds.set(key, { ...kind, count: kind.count + 1 });
  }
  const all = [...kinds.values()].sort((a, b) => b.count - a.count);
  return all.map((kind) =>
    all.some((other) => other !== kind && other.name === kind.name)
      ? { ...kind, name: kind.model.name }
      : kind,
  );
}
