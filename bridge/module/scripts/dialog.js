/**
 * Asks a yes-or-no question, all of it plain text. Closing the dialog is a no, and so is the signal.
 * @param {{title: string, text: string, emphasis?: string, yes: string, no: string}} question
 * @param {AbortSignal} signal
 * @returns {Promise<boolean>}
 */
export async function confirm({ title, text, emphasis, yes, no }, signal) {
  const content = paragraph(text, "") + (emphasis ? paragraph(emphasis, "headlong-emphasis") : "");
  const { promise, resolve } = Promise.withResolvers();
  const dialog = new foundry.applications.api.DialogV2({
    window: { title },
    content,
    buttons: [
      { action: "yes", label: yes, default: true },
      { action: "no", label: no },
    ],
    submit: async (action) => resolve(action === "yes"),
  });
  dialog.addEventListener("close", () => resolve(false));
  await dialog.render({ force: true });
  if (signal.aborted) dialog.close();
  else signal.addEventListener("abort", () => dialog.close());
  return promise;
}

/** @param {string} textContent @param {string} className */
function paragraph(textContent, className) {
  return Object.assign(document.createElement("p"), { textContent, className }).outerHTML;
}
