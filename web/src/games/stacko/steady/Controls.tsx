/** A steady turn as buttons, for keyboards, screen readers and anyone who would rather not drag. */
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { usingKeys } from "../../../lib/keys";
import { t } from "../../../lib/texts";
import { IconButton } from "../../../ui/Icon";
import { useTapGuard } from "../../../ui/useTapGuard";
import { ColourCall } from "../ColourCall";
import { Face } from "../Face";
import { hintedParts } from "../hinted";
import { nameOf, placeOf } from "../layout";
import { blockName, faceAt, levelShape } from "../words";
import type { SteadyTurn } from "./turn";

function pointing(turn: SteadyTurn, name: string): JSX.IntrinsicElements["button"] {
  const [on, off] = [(): void => void (turn.pointedAt.value = name), (): void => void (turn.pointedAt.value = null)];
  return { onFocus: on, onPointerEnter: on, onBlur: off, onPointerLeave: off };
}

/** Only the keyboard's focus brings this list, with its coordinates, into view. */
function Blocks({ turn }: { turn: SteadyTurn }) {
  const view = turn.session.shown.value;
  const step = turn.step.value;
  const picked = step.kind === "picked" ? step.from : undefined;
  const places = [...turn.choices.value.keys()];
  const { from } = hintedParts(turn.session);
  const hinted = from && nameOf(from);
  return (
    <div class="stacko-blocks" role="toolbar" aria-label={t("stacko.takeable")}>
      {places.map((name) => {
        const place = placeOf(name);
        const face = faceAt(view, place);
        const label = `${name}: ${blockName(face, place)}. ${levelShape(view.board, place.level)}`;
        return (
          <button
            key={name}
            {...pointing(turn, name)}
            data-place={name}
            data-hinted={name === hinted || undefined}
            tabIndex={name === (picked ?? hinted ?? places[0]) ? 0 : -1}
            aria-label={label}
            aria-pressed={name === picked}
            onClick={() => (name === picked && usingKeys() ? turn.draw(name) : turn.press(name))}
          >
            <Face face={face} />
            {name}
          </button>
        );
      })}
    </div>
  );
}

function PutBack({ turn }: { turn: SteadyTurn }) {
  return <IconButton icon="undo" label={t("stacko.put-back")} onClick={() => turn.cancel()} />;
}

function Slots({ turn, from }: { turn: SteadyTurn; from: string }) {
  const guard = useTapGuard();
  const left = turn.leftSlot.value;
  const slots = left === "a" ? turn.slotsFor(from) : turn.slotsFor(from).reverse();
  return (
    <div class="stacko-slots" role="toolbar" aria-label={t("stacko.slots")}>
      {slots.map((slot) => (
        <button
          key={slot}
          {...pointing(turn, slot)}
          class="primary"
          data-slot={slot}
          data-hinted={slot === hintedParts(turn.session).to?.slot || undefined}
          onClick={guard(() => turn.lay(slot))}
        >
          {t(`stacko.slot.${slot === "b" ? "middle" : slot === left ? "left" : "right"}`)}
        </button>
      ))}
      <PutBack turn={turn} />
    </div>
  );
}

function moveFocus(event: KeyboardEvent, within: HTMLElement): void {
  const buttons = [...within.querySelectorAll<HTMLElement>("[role=toolbar] button")];
  const at = buttons.indexOf(document.activeElement as HTMLElement);
  const goal = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[
    event.key
  ];
  if (goal === undefined) return;
  event.preventDefault();
  buttons.at(goal % buttons.length)?.focus();
}

export function Controls({ turn }: { turn: SteadyTurn }) {
  const step = turn.step.value;
  const picked = step.kind === "picked" && step.from;
  const mine = turn.session.myTurn.value;
  const element = useRef<HTMLDivElement>(null);
  const guard = useTapGuard(step);

  // Each step replaces the buttons. A keyboard user keeps the focus in them, also during other players' turns.
  useLayoutEffect(() => {
    const lost = [document.body, element.current].includes(document.activeElement as HTMLDivElement);
    const find = (kind: string): HTMLElement | null | undefined =>
      element.current?.querySelector<HTMLElement>(`[role=toolbar] button${kind}`);
    const first = find("[data-hinted]") ?? find(":not([tabindex='-1'])");
    if (lost && usingKeys()) (first ?? element.current)?.focus();
  }, [step.kind, mine]);

  return (
    <div
      class="stacko-controls"
      ref={element}
      tabIndex={-1}
      onKeyDown={(event) => (event.key === "Escape" ? turn.cancel() : moveFocus(event, event.currentTarget))}
    >
      {turn.choosing && <Blocks turn={turn} />}
      {mine && turn.choosing && !picked && <p>{t("stacko.pick")}</p>}
      {mine && picked && (
        <button class="primary" onClick={guard(() => turn.draw(picked))}>
          {t("stacko.draw")}
        </button>
      )}
      {mine && step.kind === "drawn" && <Slots turn={turn} from={step.from} />}
      {mine && step.kind === "call" && (
        <ColourCall hinted={hintedParts(turn.session).call} onCall={(colour) => turn.call(colour)}>
          <PutBack turn={turn} />
        </ColourCall>
      )}
    </div>
  );
}
