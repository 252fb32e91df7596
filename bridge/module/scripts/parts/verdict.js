/** @import { PartResult } from "../../types/protocol" */

/** @param {boolean} happened @param {Partial<PartResult>} [details] @returns {PartResult} */
export function verdict(happened, details) {
  if (happened) return { status: "done", ...details };
  return { status: "failed", reason: "Foundry did not make the change. Another module may have stopped it." };
}
