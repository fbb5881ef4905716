/** A QR code. */

import { t } from "../language.js";
import { svg } from "../ui/dom.js";

const MARGIN = 4;

/** @param {string[]} rows Of `1` for dark and `0` for light. */
export function qrCode(rows) {
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    Array.from(row.matchAll(/1+/g), (run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}Z`),
  );
  const viewBox = `${-MARGIN} ${-MARGIN} ${side} ${side}`;
  return svg(
    "svg",
    { class: "qr", viewBox, role: "img", "aria-label": t("qrCode") },
    svg("path", { d: runs.join("") }),
  );
}
