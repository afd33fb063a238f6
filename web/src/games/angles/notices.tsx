/** The notices about moves, passes and refusals. */
import type { AnglesView, Problem } from "../../host/types";
import { sound } from "../../lib/sound";
import { listOf, t } from "../../lib/texts";
import type { Notice, Session } from "../../table/session";
import { Card, type Look } from "./Card";
import { seatColour } from "./colours";
import { WAYS, type Piece } from "./geometry";
import { cardWords, pieceWords, type Reading } from "./words";

export function cardPicture(card: string, reading: Reading, colour?: string): Notice["picture"] {
  return <Card card={card} side="picture" reading={reading} colour={colour} />;
}

export function compared(card: string, held: string, reading: Reading): string {
  return t("angles.compared", { card: cardWords(card, reading), held: cardWords(held, reading) });
}

export function checkNotice(card: string, held: string, { reading, colour }: Look): Notice {
  const picture = cardPicture(card, reading, colour);
  if (card === held) return { title: t("angles.check.same"), picture };
  return { title: t("angles.check.differs"), detail: compared(card, held, reading), picture };
}

/** The turns that passed by themselves, as one notice. The first of them also gets its reason. */
export function passNotice(view: AnglesView, name: (seat: number) => string): Notice | undefined {
  const { board, options } = view;
  const [first] = board.passes;
  if (!first) return;
  // A pile can go round many times before a card has a place: say so once for each seat.
  const groups = new Map<string, typeof board.passes>();
  for (const pass of board.passes) {
    const key = `${pass.seat} ${pass.why}`;
    groups.set(key, [...(groups.get(key) ?? []), pass]);
  }
  const sentences = [...groups.values()].flatMap(([pass, ...more]) =>
    pass ? [t(`angles.pass.${pass.why}`, { name: name(pass.seat), count: more.length + 1 })] : [],
  );
  const card = board.passes.length === 1 ? first.card : null;
  const picture = card ? cardPicture(card, options.reading, seatColour(view, first.seat)) : undefined;
  return { title: sentences.join(" "), detail: t(`angles.pass.${first.why}.why`), picture };
}

/** The cards of the blocks that a refusal blames. */
export function blamedCards(problem: Problem | null): string[] {
  return [...new Set([...(problem?.tipping ?? []), ...Object.values(problem?.barred ?? {}).flat()])];
}

/** Says why `place` was refused. Returns the problem if the tower has something to show for it. */
export function explainRefusal(session: Session<AnglesView>, place: Piece, problem: Problem): Problem | null {
  const { board, options } = session.shown.value;
  const { reason, tipping = [], barred } = problem;
  if (reason !== "falls" && reason !== "no-way-in") {
    session.refuse(problem);
    return null;
  }
  const named = (cards: string[]): string[] =>
    board.blocks.filter(({ card }) => cards.includes(card)).map((block) => pieceWords(block, options.reading));
  const others = named(tipping.filter((card) => card !== place.card));
  const detail = barred
    ? t("angles.refused.barred")
    : t(others.length ? "angles.refused.tips-others" : "angles.refused.tips-itself");
  sound.refuse();
  session.flash({ title: t(`angles.refused.${reason}`), detail, tone: "refusal" });
  if (others.length) session.announce(t("angles.say.tipping", { blocks: listOf(others) }));
  if (barred) {
    const ways = WAYS.map((way) =>
      t("angles.say.barred", { from: t(`angles.from.${way}`), blocks: listOf(named(barred[way] ?? [])) }),
    );
    session.announce(ways.join(" "));
  }
  return problem;
}
