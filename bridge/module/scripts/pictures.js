/** A scene's picture is fetched by the page, which can reach a hosted game's files when Headlong cannot. */

import { fail } from "./world.js";

const MOST_MEGABYTES = 64;

/** @param {string} source @returns {Promise<string>} The file in base64. */
export async function readPicture(source) {
  if (/\.(webm|mp4|m4v|ogv)(\?|$)/i.test(source)) fail("The background is a video, which Headlong cannot show.");
  const response = await fetch(source);
  if (!response.ok) fail(`Foundry could not load ${source} (${response.status}).`);
  const file = await response.blob();
  if (file.size > MOST_MEGABYTES * 2 ** 20) fail(`The background is over ${MOST_MEGABYTES} MB.`);
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
