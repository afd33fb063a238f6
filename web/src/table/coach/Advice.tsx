import { useEffect } from "preact/hooks";
import { usingKeys } from "../../lib/keys";
import { t } from "../../lib/texts";
import { Icon, IconButton } from "../../ui/Icon";
import { Claim } from "./Claim";
import type { HintState } from "./hintState";
import { claimWords, isProved, reasonWords } from "./words";

const BUTTON = "ask-hint";

export function HintButton({ hintState }: { hintState: HintState }) {
  const { latest, myTurn } = hintState.session;
  const { hints, you, over } = latest.value;
  if (!hints || over || !you.length) return null;
  return (
    <button
      id={BUTTON}
      title={t("coach.hint")}
      aria-disabled={!myTurn.value}
      onClick={() => myTurn.value && void hintState.ask()}
    >
      <Icon name="bulb" /> <span>{t("coach.hint")}</span>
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

/** The hint in words. Screen readers have been told it already, through the table's log. */
export function Advice({ hintState }: { hintState: HintState }) {
  const { game, hinted, shown, onDevice } = hintState.session;
  const state = hintState.shown.value;
  useEffect(() => void (hinted.value && reveal()), [hinted.value]);
  if (!state) return null;

  const { hint } = state;
  const close = (): void => {
    hintState.dismiss();
    document.getElementById(BUTTON)?.focus();
  };
  return (
    <section class="advice" aria-label={t("coach.hint")} data-move={hint?.move}>
      {hint ? (
        <div>
          <strong>{game.moveWords(shown.value, hint.move)}</strong>
          <p>{reasonWords(game, shown.value, hint)}</p>
          <Claim text={claimWords(hint, onDevice)} proved={isProved(hint)} />
        </div>
      ) : (
        <p class="thinking">{t("coach.thinking")}</p>
      )}
      <IconButton icon="close" label={t("coach.hide")} onClick={close} />
    </section>
  );
}
