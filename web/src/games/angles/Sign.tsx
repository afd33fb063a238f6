import type { Direction } from "../../host/types";
import "./card.css";
import { SIGNS } from "./signs";

/** A direction's sign. Inside another SVG, `box` says where it goes. */
export function Sign({
  direction,
  box,
}: {
  direction: Direction;
  box?: Record<"x" | "y" | "width" | "height", number>;
}) {
  return (
    <svg class="compass-sign" viewBox="0 0 24 24" data-sign={direction} aria-hidden="true" {...box}>
      {SIGNS[direction].map(({ path, fill }) => (
        <path d={path} fill={fill} />
      ))}
    </svg>
  );
}
