/**
 * On a good network the answer to a tap arrives before the second half of a double tap, which would then act
 * again, or land on whatever has taken the button's place.
 */

const DOUBLE_TAP_MS = 400;

/** @type {number | null} When the last tap acted. Null if it did not. */
let actedAt = null;

export function shieldFromSecondTap() {
  actedAt = performance.now();
}

/**
 * A mouse counts its clicks, and a touch screen may not. A key's click counts 0.
 * @param {MouseEvent} click
 * @param {number} first When the first was.
 */
const isSecond = ({ detail, timeStamp }, first) =>
  detail > 1 ||
  (detail === 1 && matchMedia("(pointer: coarse)").matches && timeStamp - first < DOUBLE_TAP_MS);

addEventListener(
  "click",
  (click) => {
    if (actedAt !== null && isSecond(click, actedAt)) {
      click.preventDefault();
      click.stopPropagation();
    }
    actedAt = null;
  },
  { capture: true },
);
