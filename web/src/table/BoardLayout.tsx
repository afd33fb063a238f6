/** The layout that both games use: one sentence, the picture with its notices, and the dock of controls. */
import type { ComponentChildren } from "preact";
import type { View } from "../host/types";
import { showTips } from "../lib/prefs";
import { listOf, t } from "../lib/texts";
import { IconButton } from "../ui/Icon";
import type { Session } from "./session";
import { Result } from "./Status";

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
  const { end, winners } = session.shown.value;
  if (!end) return;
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
  const sentence =
    review !== null
      ? t("table.reviewing", { ply: review, total: session.latest.value.moves.length })
      : ended
        ? (verdict ?? resignation(session) ?? outcome)
        : view.seats[view.to_move ?? -1]?.open
          ? t("people.waiting")
          : prompt;

  return (
    <>
      <p class={ended ? "prompt ended" : "prompt"} role="status">
        {sentence}
      </p>
      <div class="stage">
        {stage}
        {notice && (
          <div class={`notice ${notice.tone ?? "news"}`} aria-hidden="true" key={notice}>
            {notice.picture}
            <div>
              <strong>{notice.title}</strong>
              {notice.detail && <p>{notice.detail}</p>}
            </div>
          </div>
        )}
      </div>
      <section class="dock" aria-label={t("table.controls")}>
        {ended && summary}
        {ended ? verdict === null && <NextGame session={session} /> : dock}
        {hint && showTips[view.game].value && !view.over && !ended && (
          <div class="hint">
            <p>{hint}</p>
            <IconButton
              icon="close"
              label={t("table.hide-hints")}
              onClick={() => (showTips[view.game].value = false)}
            />
          </div>
        )}
      </section>
    </>
  );
}

function NextGame<V extends View>({ session }: { session: Session<V> }) {
  return (
    <Result>
      {session.shown.value.you.length > 0 && (
        <button class="primary" onClick={() => void session.rematch()}>
          {t("table.rematch")}
        </button>
      )}
      <a class="button" href="#/">
        {t("table.another-game")}
      </a>
    </Result>
  );
}
