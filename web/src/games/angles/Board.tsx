import { effect } from "@preact/signals";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { AnglesView } from "../../host/types";
import { flat } from "../../lib/prefs";
import { t } from "../../lib/texts";
import { StageView } from "../../stage/StageView";
import { BoardLayout } from "../../table/BoardLayout";
import { holdsTurn } from "../../table/seating";
import type { Session } from "../../table/session";
import { IconButton } from "../../ui/Icon";
import "./board.css";
import { Dock } from "./Dock";
import { Flat } from "./Flat";
import { floorsOf, height, perfectCount } from "./geometry";
import { offerBookTips } from "./preferences";
import { AnglesScene } from "./scene/scene";
import { readAloud, speak } from "./speech";
import { TowerText } from "./TowerText";
import { AnglesTurn } from "./turn";
import { cardWords, outcomeWords } from "./words";

/** What the player has to do now: it names both the prompt and the hint. */
function stepOf(turn: AnglesTurn): string {
  if (!turn.active.value) return holdsTurn(turn.session.shown.value) ? "moving" : "wait";
  if (!turn.card.value) return "choose";
  if (!turn.guided.value) {
    if (turn.place.value) return turn.refused.value ? "elsewhere" : "aim";
    return turn.resting.value.length ? "turn" : "no-room";
  }
  if (!turn.marked.value.length) return "stuck";
  return turn.refused.value ? "elsewhere" : "place";
}

function hintFor(step: string, { options, seats }: AnglesView): string {
  if (step === "moving" || step === "wait") return seats.length === 1 ? "solo" : "wait";
  if (step === "turn" && options.reading === "path") return "turn-path";
  return step === "choose" && flat.value ? "choose-flat" : step;
}

function readChosenCard(turn: AnglesTurn): void {
  const card = turn.active.value && readAloud.value ? turn.card.value : null;
  if (card) speak(cardWords(card, turn.session.shown.peek().options.reading));
}

export function Board({ session }: { session: Session<AnglesView> }) {
  const turn = useMemo(() => new AnglesTurn(session), [session]);
  const confirm = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => turn.follow(), [turn]);
  useLayoutEffect(() => effect(() => readChosenCard(turn)), [turn]);
  useLayoutEffect(() => (session.inClass ? undefined : effect(offerBookTips)), []);

  const view = session.shown.value;
  const step = stepOf(turn);
  const { blocks } = view.board;
  const label = t("angles.tower", { count: blocks.length, floors: height(blocks), top: floorsOf(view) });
  // A small card has room only for its signs, so the prompt gives its words.
  const card = turn.card.value ? cardWords(turn.card.value, view.options.reading) : "";
  // After a tap on the picture, the keys go on from there.
  const onPlaced = (): void => confirm.current?.focus({ preventScroll: true });

  const picture = flat.value ? (
    <Flat turn={turn} label={label} onPlaced={onPlaced} />
  ) : (
    <StageView label={label} build={(stage) => new AnglesScene(stage, turn, onPlaced).run()}>
      <IconButton
        icon="eye"
        label={t("angles.see-through")}
        pressed={turn.seeThrough.value}
        onClick={() => (turn.seeThrough.value = !turn.seeThrough.value)}
      />
    </StageView>
  );

  return (
    <BoardLayout
      session={session}
      prompt={t(`angles.prompt.${step}`, { name: session.name(view.to_move ?? 0), card })}
      outcome={outcomeWords(view, (seat) => session.name(seat))}
      hint={t(`angles.hint.${hintFor(step, view)}`, { top: floorsOf(view), total: perfectCount(view) })}
      stage={
        <>
          {picture}
          <TowerText view={view} />
        </>
      }
      dock={<Dock turn={turn} confirm={confirm} />}
    />
  );
}
