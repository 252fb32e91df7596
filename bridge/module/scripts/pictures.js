/** Pictures are fetched by the page, which can reach a hosted game's files when Headlong cannot. */

import { fail } from "./world.js";

const MOST_MEGABYTES = 64;
const ART_PIXELS = 256;

/** @param {string} source @returns {Promise<string>} The file in base64. */
export async function readPicture(source) {
  return inBase64(await fileAt(source));
}

/** A token's picture, made small here so that little is sent or kept. @param {string} source */
export async function readArt(source) {
  const whole = await createImageBitmap(await fileAt(source));
  const scale = Math.min(1, ART_PIXELS / Math.max(whole.width, whole.height));
  const small = new OffscreenCanvas(Math.ceil(whole.width * scale), Math.ceil(whole.height * scale));
  const pen = small.getContext("2d") ?? fail("This browser cannot draw.");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(whole, 0, 0, small.width, small.height);
  whole.close();
  return inBase64(await small.convertToBlob({ type: "image/webp", quality: 0.85 }));
}

/** @param {string} source */
async function fileAt(source) {
  if (/\.(webm|mp4|m4v|ogv)(\?|$)/i.test(source)) fail("The background is a video, which Headlong cannot show.");
  const response = await fetch(source);
  if (!response.ok) fail(`Foundry could not load ${source} (${response.status}).`);
  const file = await response.blob();
  return file.size > MOST_MEGABYTES * 2 ** 20 ? fail(`The background is over ${MOST_MEGABYTES} MB.`) : file;
}

/** @param {Blob} file @returns {Promise<string>} */
function inBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}
