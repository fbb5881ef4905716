/** A list that is drawn again only where it changed, so that a tap under way and the focus survive an update. */

/**
 * @typedef {object} Part
 * @property {string} key What tells it from the others.
 * @property {unknown} print All that its drawing depends on, as JSON.
 * @property {() => HTMLElement} draw
 */

/**
 * @param {HTMLElement} holder
 * @returns {(parts: Part[]) => void} Makes these the holder's children.
 */
export function arranger(holder) {
  /** @type {Map<string, HTMLElement>} */
  let drawn = new Map();
  return (parts) => {
    const before = drawn;
    drawn = new Map(
      parts.map(({ key, print, draw }) => {
        const version = JSON.stringify([key, print]);
        return [version, before.get(version) ?? draw()];
      }),
    );
    for (const [version, node] of before) if (!drawn.has(version)) node.remove();
    for (const [place, node] of [...drawn.values()].entries()) {
      if (holder.children[place] !== node) holder.insertBefore(node, holder.children[place] ?? null);
    }
  };
}

/**
 * Makes a change. If that takes away the control with the focus, the focus goes to the one with the same
 * `data-key`, else to one whose key begins with the same word, else to the refuge.
 * @param {HTMLElement} within
 * @param {HTMLElement} refuge
 * @param {() => void} change
 */
export function keepingFocus(within, refuge, change) {
  const focused = document.activeElement;
  const inside = focused instanceof HTMLElement && within.contains(focused);
  change();
  if (!inside || (document.activeElement === focused && !focused.closest("[hidden]"))) return;
  const key = focused.dataset.key ?? "";
  const heirs = [...within.querySelectorAll("[data-key]")].filter((each) => !each.closest("[hidden]"));
  /** @param {Element} control */
  const keyOf = (control) => control.getAttribute("data-key") ?? "";
  const heir =
    heirs.find((each) => keyOf(each) === key) ??
    heirs.find((each) => keyOf(each).split(" ")[0] === key.split(" ")[0]);
  (heir instanceof HTMLElement ? heir : refuge).focus({ preventScroll: true });
}
