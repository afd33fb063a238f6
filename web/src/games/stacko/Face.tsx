import { bodyOf, FACE, marksOf, PLAIN_BODY, STROKE_WIDTH } from "./faces";
import "./stacko.css";

/** A block's end. `face` may also be a bare colour (`R`), a bare sign (`*3`), or empty for plain wood. */
export function Face({ face, lit }: { face: string; lit?: boolean }) {
  const body = face === "" ? PLAIN_BODY : face.startsWith("*") ? "#5b4a3d" : bodyOf(face);
  return (
    <svg class="stacko-face" viewBox={`0 0 ${FACE.width} ${FACE.height}`} aria-hidden="true">
      <rect width={FACE.width} height={FACE.height} rx="10" fill={body} />
      {marksOf(face, lit).map(({ path, x, y, scale, fill, stroke }, index) => (
        <path
          key={index}
          d={path}
          transform={`translate(${x} ${y}) scale(${scale})`}
          fill={fill ?? "none"}
          stroke={stroke}
          stroke-width={STROKE_WIDTH}
          stroke-linecap="round"
          stroke-linejoin="round"
        />
      ))}
    </svg>
  );
}
