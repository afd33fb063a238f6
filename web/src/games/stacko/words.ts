/** Stacko's sentences. */
import type { Demand, StackoBoard, StackoView } from "../../host/types";
import { listOf, t } from "../../lib/texts";
import { blockAt, liesWestToEast, placeOf, SLOTS, type Place } from "./layout";

type Namer = (seat: number) => string;

export function faceName(face: string): string {
  if (!face) return "";
  if (face === "W") return t("stacko.wild");
  const sign = face[1] ?? "";
  return t("stacko.face", {
    colour: t(`stacko.colour.${face[0]}`),
    sign: /\d/.test(sign) ? sign : t(`stacko.sign.${sign}`),
  });
}

export function slotName({ level, slot }: Place): string {
  return t(slot === "b" ? "stacko.slot.middle" : `stacko.slot.${liesWestToEast(level) ? "odd" : "even"}.${slot}`);
}

/** Which blocks a level still has: what a sighted player reads off the tower. */
export function levelShape(board: StackoBoard, level: number): string {
  const row = board.levels[level - 1] ?? [];
  const slots = SLOTS.filter((_, index) => row[index]).map((slot) => slotName({ level, slot }));
  return slots.length === 3 ? t("stacko.level-full") : t("stacko.level-has", { slots: listOf(slots) });
}

export function blockName(face: string, place: Place): string {
  const params = { face: faceName(face), level: place.level, slot: slotName(place) };
  return t(face ? "stacko.block-at" : "stacko.plain-block-at", params);
}

export function demandText({ colour, number, symbol, owed, lapsed }: Demand): string {
  if (lapsed) return t(owed ? "stacko.demand.lapsed-owed" : "stacko.demand.lapsed");
  if (!colour) return t("stacko.demand.any");
  const params = { colour: t(`stacko.colour.${colour}`), colours: t(`stacko.colours.${colour}`) };
  if (owed) return t(`stacko.demand.owed-${owed}`, params);
  if (number) return t("stacko.demand.number", { ...params, number });
  return symbol
    ? t("stacko.demand.symbol", { ...params, sign: t(`stacko.sign.${symbol}`) })
    : t("stacko.demand.colour", params);
}

/** The face to show for a block: none when faces mean nothing. */
export function shownFace(view: StackoView, face: string): string {
  return view.options.match === "off" ? "" : face;
}

export function faceAt(view: StackoView, place: Place): string {
  return shownFace(view, blockAt(view.board, place)?.face ?? "");
}

/** The face of each move's block, found by taking the moves back one by one. */
export function facesMoved(view: StackoView): string[] {
  const levels = view.board.levels.map((row) => [...row]);
  const faces = [...view.moves].reverse().map((move) => {
    const [from, slot] = [placeOf(move), SLOTS.findIndex((each) => move.includes(`-${each}`))];
    const top = levels.findLast((row) => row.some(Boolean)) ?? [];
    const [block = null] = slot < 0 ? [view.board.last?.block] : top.splice(slot, 1, null);
    levels[from.level - 1]?.splice(SLOTS.indexOf(from.slot), 1, block);
    return shownFace(view, block?.face ?? "");
  });
  return faces.reverse();
}

export function moveText(view: StackoView, name: Namer): string {
  const { last } = view.board;
  if (!last) return "";
  const block = blockName(shownFace(view, last.block.face), placeOf(last.from));
  const params = { name: name(view.movers.at(-1) ?? 0), block };
  return last.to ? t("stacko.moved", { ...params, slot: slotName(placeOf(last.to)) }) : t("stacko.pulled", params);
}

/** What the last block's action did, with a word of explanation where a ruling may surprise. */
export function effectText(view: StackoView, name: Namer): { title: string; detail: string } | undefined {
  const { last } = view.board;
  if (!last?.effect || view.to_move === null) return;
  if (view.seats.length === 1 && (last.effect === "skip" || last.effect === "reverse")) return;
  const colour = last.call ?? last.block.face[0];
  const params = {
    mover: name(view.movers.at(-1) ?? 0),
    next: name(view.to_move),
    skipped: name(last.skipped ?? 0),
    colour: t(`stacko.colour.${colour}`),
    colours: t(`stacko.colours.${colour}`),
  };
  const pair = view.seats.length === 2;
  const detail = {
    skip: pair ? "skip-two" : "skip",
    reverse: pair ? "reverse-two" : "reverse",
    "draw-two": "draw-two",
    wild: "wild",
  }[last.effect];
  return { title: `${t(`stacko.rules.${last.effect}.title`)}!`, detail: t(`stacko.effect.${detail}`, params) };
}

export function outcomeText(view: StackoView, name: Namer): string {
  const loser = name(view.movers.at(-1) ?? 0);
  if (view.seats.length === 1) return t("stacko.fell-alone", { count: view.board.levels.length });
  const [only, ...others] = view.winners;
  return only !== undefined && !others.length
    ? t("stacko.fell-two", { loser, winner: name(only) })
    : t("stacko.fell", { loser });
}
