import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { usingKeys } from "../app/keys";
import { t } from "../app/texts";
import { Icon, IconButton } from "../ui/Icon";
import type { Adviser } from "./adviser";
import { Claim } from "./Claim";
import { claimWords, isProved, moveWords, reasonWords } from "./words";

const BUTTON = "ask-hint";

export function HintButton({ adviser }: { adviser: Adviser }): JSX.Element | null {
  const { latest, myTurn } = adviser.session;
  const { hints, you, over } = latest.value;
  if (!hints || over || !you.length) return null;
  return (
    <button
      id={BUTTON}
      title={t("coach.hint")}
      aria-disabled={!myTurn.value}
      onClick={() => myTurn.value && void adviser.ask()}
    >
      <Icon name="bulb" /> <span>{t("coach.hint")}</span>
    </button>
  );
}

/** Brings what a hint marks into sight. Someone who asked by keyboard goes on from the control that plays it. */
export function reveal(): void {
  const marked = (within: string): HTMLElement[] => [
    ...document.querySelectorAll<HTMLElement>(`${within} [data-hinted]`),
  ];
  for (const element of marked(".table")) element.scrollIntoView({ block: "nearest", inline: "nearest" });
  if (usingKeys() && document.activeElement?.id === BUTTON) marked(".dock").at(-1)?.focus();
}

/** The hint in words. Screen readers have been told it already, through the table's log. */
export function Advice({ adviser }: { adviser: Adviser }): JSX.Element | null {
  const { hinted, shown } = adviser.session;
  const state = adviser.shown.value;
  useEffect(() => void (hinted.value && reveal()), [hinted.value]);
  if (!state) return null;

  const { hint } = state;
  const close = (): void => {
    adviser.dismiss();
    document.getElementById(BUTTON)?.focus();
  };
  return (
    <section class="advice" aria-label={t("coach.hint")} data-move={hint?.move}>
      {hint ? (
        <div>
          <strong>{moveWords(shown.value, hint.move)}</strong>
          <p>{reasonWords(shown.value, hint)}</p>
          <Claim text={claimWords(hint)} proved={isProved(hint)} />
        </div>
      ) : (
        <p class="thinking">{t("coach.thinking")}</p>
      )}
      <IconButton icon="close" label={t("coach.hide")} onClick={close} />
    </section>
  );
}
