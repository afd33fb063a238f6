/** How a block's face looks, in the scene and in the panels. Each colour also has its own shape. */
import type { Colour } from "../../host/types";

export const COLOURS: Colour[] = ["R", "Y", "G", "B"];
/** The face's drawing area: a block's end. */
export const FACE = { width: 100, height: 60 };

/** Each colour's body, what reads on that body, what reads on white, and its shape round the origin. */
export const PAINT: Record<Colour, { body: string; ink: string; deep: string; shape: string }> = {
  R: { body: "#d63a2c", ink: "#ffffff", deep: "#b92618", shape: "M0-14 15 12h-30z" },
  Y: { body: "#f7bd25", ink: "#43290a", deep: "#7d5200", shape: "M-13 0a13 13 0 1 0 26 0 13 13 0 1 0-26 0" },
  G: { body: "#2a9150", ink: "#ffffff", deep: "#186c38", shape: "M-12-12h24v24h-24z" },
  B: { body: "#2272cc", ink: "#ffffff", deep: "#1559a8", shape: "M0-16 14 0 0 16-14 0z" },
};
const WILD_BODY = "#4a3266";
export const PLAIN_BODY = "#ecc894";

/** Strokes round the origin. They are paths, not type, so that a texture never waits for a font. */
const SIGNS: Record<string, string> = {
  "1": "M-7-9 2-15v30",
  "2": "M-9-8c1-10 18-10 18 1 0 7-12 14-18 22H10",
  "3": "M-9-11c6-8 18-4 17 3 0 5-4 7-9 7 6 0 10 3 10 8 0 9-13 11-19 4",
  "4": "M5 15v-30L-11 7h23",
  D: "M-19 0h12m-6-6v12M1-8c1-9 15-9 15 1 0 6-10 13-15 20h16",
  R: "M-13-8h26m-7-6 7 6-7 5M13 9h-26m7-5-7 5 7 6",
  S: "M-14 0a14 14 0 1 0 28 0 14 14 0 1 0-28 0m4 10 20-20",
};

export interface Mark {
  path: string;
  x: number;
  y: number;
  scale: number;
  fill?: string;
  stroke?: string;
}

const PLATE = "M14 5h72a9 9 0 0 1 9 9v32a9 9 0 0 1-9 9H14a9 9 0 0 1-9-9V14a9 9 0 0 1 9-9";
export const STROKE_WIDTH = 6;

export function bodyOf(face: string): string {
  return PAINT[face[0] as Colour]?.body ?? WILD_BODY;
}

/** What is printed on a face such as `R3` or `W`, or on a bare colour or sign. A `lit` face has a white plate. */
export function marksOf(face: string, lit = false): Mark[] {
  const plate: Mark[] = lit ? [{ path: PLATE, x: 0, y: 0, scale: 1, fill: "#ffffff" }] : [];
  if (face === "W") {
    const twins = COLOURS.map((colour, i): Mark => {
      const { shape, body } = PAINT[colour];
      return { path: shape, x: 19 + i * 20.7, y: i % 2 ? 37 : 23, scale: 0.72, fill: body };
    });
    return [...plate, ...twins];
  }
  const paint = PAINT[face[0] as Colour] as (typeof PAINT)[Colour] | undefined;
  const sign = SIGNS[face[1] ?? ""];
  const ink = (lit ? paint?.deep : paint?.ink) ?? "#ffffff";
  const marks: Mark[] = [];
  if (paint) marks.push({ path: paint.shape, x: sign ? 28 : 50, y: 30, scale: sign ? 0.95 : 1.3, fill: ink });
  if (sign) marks.push({ path: sign, x: paint ? 69 : 50, y: 30, scale: 1, stroke: ink });
  return [...plate, ...marks];
}
