import type { AnglesOptions, Direction } from "../../host/types";
import { t } from "../../lib/texts";
import "./card.css";
import { Sign } from "./Sign";
import { BlockSketch } from "./Sketch";
import { directionWord, readAs } from "./words";

/** `colour` is that of the block in the picture. Without it, each card has its own. */
export type Look = Pick<AnglesOptions, "side" | "reading"> & { colour?: string };

/** One edge on a card's front: its length in cubes, and its direction as a sign and as a word. */
export function Edge({ long, direction, mark }: { long: boolean; direction: Direction; mark?: string }) {
  return (
    <span class={long ? "edge long" : "edge"}>
      <small>{long ? t("angles.three") : t("angles.two")}</small> <Sign direction={direction} />
      <b class={mark}>{directionWord(direction)}</b>{" "}
    </span>
  );
}

/** One side of a card, under its red stripe. It is a picture: whatever holds it gives screen readers the words. */
export function Card({ card, side, reading, colour }: Look & { card: string }) {
  return (
    <span class={`angles-card ${side}`} key={side} aria-hidden="true">
      {side === "picture" ? (
        <BlockSketch card={card} colour={colour} />
      ) : (
        readAs(card, reading).map((direction, edge) => <Edge long={edge === 0} direction={direction} />)
      )}
    </span>
  );
}
