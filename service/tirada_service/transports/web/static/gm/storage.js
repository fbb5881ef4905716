/** How much room the campaign takes, for its GM. */

import { language, t } from "../language.js";
import { h } from "../ui/dom.js";
import { polled } from "../ui/live.js";

const UNITS = ["kilobyte", "megabyte", "gigabyte"];

/** @param {number} bytes */
function size(bytes) {
  const power = Math.max(1, UNITS.filter((_, place) => bytes >= 1000 ** (place + 1)).length);
  const style = /** @type {const} */ ({ style: "unit", unit: UNITS[power - 1], maximumFractionDigits: 1 });
  return (bytes / 1000 ** power).toLocaleString(language(), style);
}

/** @param {Api.CampaignStorage} storage */
const usage = ({ bytes, quotaBytes, nearlyFull }) => [
  h(
    "span",
    { class: "gauge size" },
    h("span", {}, t("campaignSize")),
    " ",
    h("b", {}, size(bytes), quotaBytes !== null && ` / ${size(quotaBytes)}`),
    quotaBytes !== null && h("span", { class: "bar", "--share": Math.min(1, bytes / quotaBytes) }),
  ),
  nearlyFull && h("p", { class: "caution" }, t(bytes < Number(quotaBytes) ? "nearlyFull" : "campaignFull")),
];

/** @param {import("../table.js").Table} table */
export const campaignSize = (table) =>
  polled(table, async () => (await table.client.read("storage")).campaign.storage, usage).node;
