/** The layout that both games use: one sentence, the picture with its notices, and the dock of controls. */
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { View } from "../host/types";
import { listOf, t } from "../lib/texts";
import { IconButton } from "../ui/Icon";
import { useLate } from "../ui/useLate";
import { Celebration, TurnCall } from "./Celebration";
import { blocksPlaced } from "./cheers";
import { NextGame } from "./NextGame";
import { hasHelpingHand } from "./plans";
import { Prompt } from "./Prompt";
import type { Session } from "./session";

interface Props<V extends View> {
  session: Session<V>;
  /** One plain sentence: whose turn it is and what they must do. */
  prompt: string;
  /** How the game ended, shown instead once it has. */
  outcome: string;
  /** Advice for the present step, shown during a first game. */
  hint?: string;
  stage: ComponentChildren;
  /** The controls. They give way to the rematch button when the game is over. */
  dock: ComponentChildren;
  /** Shown over the rematch button. */
  summary?: ComponentChildren;
}

function resignation<V extends View>(session: Session<V>): string | undefined {
  const view = session.shown.value;
  const { end, winners } = view;
  if (!end) return;
  if (view.seats.length === 1) return t("table.stopped-alone", { count: blocksPlaced(session.game, view) });
  const resigned = t(`table.${end.reason}-done`, { name: session.name(end.seat) });
  const names = listOf(winners.map((seat) => session.name(seat)));
  return winners.length ? `${resigned} ${t("table.winners", { names, count: winners.length })}` : resigned;
}

export function BoardLayout<V extends View>(props: Props<V>) {
  const { session, prompt, outcome, hint, stage, dock, summary } = props;
  const view = session.shown.value;
  const notice = session.notice.value;
  const review = session.review.value;
  const verdict = session.verdict.value;
  const ended = verdict !== null || (view.over && review === null);
  // By hand, a bot's turn is long but can be watched.
  const thinks = view.bot_to_move !== null && !hasHelpingHand(view.options) && !session.cutOff.value;
  const lateSeat = useLate(thinks && `${view.version}`) ? view.to_move : null;
  const turn = lateSeat === null ? prompt : t("table.bot-late", { name: session.name(lateSeat) });
  const sentence =
    review !== null
      ? t("table.reviewing", { ply: review, total: session.latest.value.moves.length })
      : ended
        ? (verdict ?? resignation(session) ?? outcome)
        : view.seats[view.to_move ?? -1]?.open
          ? t("people.waiting")
          : turn;

  // A touch on the stage puts the notice and the tip away, so that neither stays between the finger and the tower.
  const [readTips, setReadTips] = useState<string[]>([]);
  const tip = session.tips.value && !view.over && !ended && hint && !readTips.includes(hint) ? hint : undefined;
  function touched(): void {
    session.dismiss();
    session.hurry();
    if (tip) setReadTips([...readTips, tip]);
  }

  return (
    <>
      <Prompt
        sentence={session.api.game ? `${t("table.game-number", { number: session.api.game })} ${sentence}` : sentence}
        names={view.seats.map((_, seat) => session.name(seat))}
        ended={ended}
      />
      <div class="stage" onPointerDownCapture={touched}>
        {stage}
        <TurnCall session={session} />
        {notice && (
          <div class={`notice ${notice.tone ?? "news"}`} aria-hidden="true" key={notice}>
            {notice.picture}
            <div>
              <strong>{notice.title}</strong>
              {notice.detail && <p>{notice.detail}</p>}
            </div>
          </div>
        )}
        <Celebration session={session} />
      </div>
      <section class="dock" aria-label={t("table.controls")}>
        {ended && summary}
        {ended ? verdict === null && <NextGame session={session} /> : dock}
      </section>
      {tip && (
        <div class="hint">
          <p>{tip}</p>
          <IconButton icon="close" label={t("table.hide-hints")} onClick={() => (session.tips.value = false)} />
        </div>
      )}
    </>
  );
}
