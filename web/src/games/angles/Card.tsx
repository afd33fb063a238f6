import type { AnglesOptions } from "../../host/types";
import { t } from "../../lib/texts";
import "./card.css";
import { BlockSketch } from "./Sketch";
import { worded } from "./words";

export type Look = Pick<AnglesOptions, "side" | "reading">;

/** One side of a card, under its red stripe. It is a picture: whatever holds it gives screen readers the words. */
export function Card({ card, side, reading }: Look & { card: string }) {
  const { long, short } = worded(card, reading);
  return (
    <span class={`angles-card ${side}`} key={side} aria-hidden="true">
      {side === "picture" ? (
        <BlockSketch card={card} />
      ) : (
        <>
          <small>{t("angles.three")}</small> <b>{long}</b> <small>{t("angles.two")}</small> <b>{short}</b>
        </>
      )}
    </span>
  );
}
