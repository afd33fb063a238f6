/** What the rules let through, each for the reason given. Add a name only after reading every use of it. */

/** Members of our own classes, or of three.js's, that a newer API has by chance too. */
const NAMESAKES = [
  "address",
  "colorSpace",
  "command",
  "connection",
  "handle",
  "orientation",
  "resize",
  "share",
  "take",
  "toArray",
];

/** An older browser ignores these. */
const IGNORED = ["autocapitalize", "autocorrect", "imageSmoothingQuality"];

export const IN_SOURCE = [...NAMESAKES, ...IGNORED];

export const IN_BUNDLE = [
  ...IN_SOURCE,
  // Namesakes in three.js.
  ...["priority", "transfer", "union"],
  // three.js tests for the first three, only sets the next two, and calls the last one only for virtual reality.
  ...[
    "Float16Array",
    "OffscreenCanvas",
    "VideoFrame",
    "drawingBufferColorSpace",
    "unpackColorSpace",
    "makeXRCompatible",
  ],
  // Preact tests for the first, and its signals only use the second as a key.
  ...["moveBefore", "Symbol.dispose"],
  // The code reader only reads the first. The second is WebAssembly's own old `Memory.grow`.
  ...["resizable", "grow"],
];

export const IN_STYLES = [
  // `src/app/has.ts` supplies this, and the build adds prefixes to the other two.
  ...["has", "user-select", "text-decoration"],
  // Without these, the page looks a little plainer, on screen or on paper.
  ...["cursor", "forced-color-adjust", "page", "print-color-adjust", "resize", "scrollbar-width", "text-wrap"],
  // The data dates these values by flex boxes. Grids had them long before, and a flex box that can scroll must not use `safe`.
  ...["start", "end", "safe"],
];
