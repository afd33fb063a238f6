/** Reads the QR codes in a picture. The decoder loads when it is first asked, from the page's own files. */
import wasm from "zxing-wasm/reader/zxing_reader.wasm?url";
import { runsWasm } from "../../lib/wasm";

/** The text that says why the decoder has failed. */
export const NO_READER = runsWasm ? "scan.no-reader" : "scan.old";

/** A larger photo is scaled down to this many pixels on its longer side. */
const MOST_PIXELS = 2400;

const overrides = { locateFile: () => wasm };

async function decoder() {
  const { prepareZXingModule, purgeZXingModule, readBarcodes } = await import("zxing-wasm/reader");
  try {
    await prepareZXingModule({ overrides, fireImmediately: true });
  } catch (error) {
    // It would otherwise remember the failure.
    purgeZXingModule();
    throw error;
  }
  return readBarcodes;
}

function pixelsOf(picture: CanvasImageSource, width: number, height: number): ImageData {
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("The browser gave no canvas.");
  context.fillStyle = "#fff";
  context.fillRect(0, 0, width, height);
  context.imageSmoothingQuality = "high";
  context.drawImage(picture, 0, 0, width, height);
  const pixels = context.getImageData(0, 0, width, height);
  // Safari has little memory for canvases, and is slow to free it by itself.
  canvas.width = 0;
  return pixels;
}

/** The text of each code. A small picture that shows none is tried at twice the size, which helps with a fine code. */
export async function codesIn(picture: CanvasImageSource, width: number, height: number): Promise<string[]> {
  const read = await decoder();
  const fit = MOST_PIXELS / Math.max(width, height);
  for (const scale of fit < 2 ? [Math.min(fit, 1)] : [1, 2]) {
    const pixels = pixelsOf(picture, Math.ceil(width * scale), Math.ceil(height * scale));
    const found = await read(pixels, { formats: ["QRCode"], tryInvert: false });
    if (found.length) return found.map(({ text }) => text);
  }
  return [];
}
