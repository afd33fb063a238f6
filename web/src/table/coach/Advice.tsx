import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Hint } from "../../host/types";
import { usingKeys } from "../../lib/keys";
import { t } from "../../lib/texts";
import { CompileProgress } from "../../ui/CompileProgress";
import { Icon, IconButton } from "../../ui/Icon";
import type { Session } from "../session";
import { Claim } from "./Claim";
import type { HintState } from "./hintState";
import { Thinking } from "./Thinking";
import { claimWords, isFalling, isProved, reasonWords } from "./words";

const BUTTON = "ask-hint";
/** A move on one of Stacko's lowest levels, or on Angles' first floor. A card at the foot of the stage would hide it. */
const LOW_MOVE = /^[1-4][abc]|@..\.1/;

export function HintButton({ on, onClick }: { on: boolean; onClick: () => void }) {
  return (
    <button
      id={BUTTON}
      class="icon-button coach-button"
      aria-label={t("coach.hint")}
      title={t("coach.hint")}
      aria-disabled={!on}
      onClick={() => on && onClick()}
    >
      <Icon name="bulb" />
    </button>
  );
}

/** Scrolls the hinted controls into view. For a keyboard user, it also focuses the control that plays the hint. */
export function reveal(): void {
  const marked = (within: string): HTMLElement[] => [
    ...document.querySelectorAll<HTMLElement>(`${within} [data-hinted]`),
  ];
  for (const element of marked(".table")) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (usingKeys() && document.activeElement?.id === BUTTON) marked(".dock").at(-1)?.focus();
}

interface CardProps {
  session: Session;
  /** Without words, the card says that the coach is thinking. */
  words?: ComponentChildren;
  /** A button. It stays in view when the words scroll. */
  children?: ComponentChildren;
  onClose: () => void;
}

/** A hint, floating over the stage. Screen readers have been told it already, through the table's log. */
export function AdviceCard({ session, words, children, onClose }: CardProps) {
  const hinted = session.hinted.value;
  useEffect(() => void (hinted && reveal()), [hinted]);
  const low = hinted !== null && LOW_MOVE.test(hinted.move);
  const close = (): void => {
    onClose();
    document.getElementById(BUTTON)?.focus();
  };
  return (
    <section class={low ? "advice at-top" : "advice"} aria-label={t("coach.hint")} data-move={hinted?.move}>
      <div class="words" tabIndex={words ? 0 : undefined}>
        {words ?? <Thinking />}
        {!words && !session.onDevice && <CompileProgress game={session.latest.value.game} />}
      </div>
      {children}
      <IconButton icon="close" label={t("coach.hide")} onClick={close} />
    </section>
  );
}

export function Advice({ hintState }: { hintState: HintState }) {
  const [explained, setExplained] = useState<Hint>();
  const { session } = hintState;
  const state = hintState.shown.value;
  if (!state) return null;

  const [{ hint }, { game }, view] = [state, session, session.shown.value];
  const card = { session, onClose: () => hintState.dismiss() };
  if (!hint) return <AdviceCard {...card} />;
  const reason = reasonWords(game, view, hint);
  if (isFalling(hint)) return <AdviceCard {...card} words={<strong>{reason}</strong>} />;

  const [open, proved] = [explained === hint, isProved(hint)];
  // A proved loss is no praise of the move.
  const sure = proved && hint.chance !== 0;
  const words = open ? (
    <>
      <strong>{reason}</strong>
      <Claim text={claimWords(hint)} proved={proved} />
      <p>{game.moveWords(view, hint.move)}</p>
    </>
  ) : (
    <Claim text={t(sure ? "coach.marked.proved" : "coach.marked.estimate")} proved={sure} />
  );
  return (
    <AdviceCard {...card} words={words}>
      <button class="why" aria-expanded={open} onClick={() => setExplained(open ? undefined : hint)}>
        {t("coach.why")}
      </button>
    </AdviceCard>
  );
}
