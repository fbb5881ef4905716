/** Characters that are alike but for the numbers in their names, as copies are. */

/** @param {{ name: string, count: number }} kind */
export const counted = ({ name, count }) => `${count} × ${name}`;

/**
 * The most numerous first.
 * @template {{ name: string }} C
 * @param {C[]} characters
 * @param {(character: C) => unknown} [likeness] What else they must share.
 */
export function kindsOf(characters, likeness) {
  /** @type {Map<string, { name: string, model: C, count: number }>} */
  const kinds = new Map();
  for (const model of characters) {
    const name = model.name.replace(/( \d+| ?#\d+| ?\(\d+\))$/, "");
    const key = JSON.stringify([name, likeness?.(model)]);
    kinds.set(key, { name, model, count: 1 + (kinds.get(key)?.count ?? 0) });
  }
  return [...kinds.values()].sort((a, b) => b.count - a.count);
}
