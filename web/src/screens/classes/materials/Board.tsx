/** The projector board: a card, a block to turn, and the answer. */
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Card } from "../../../games/angles/Card";
import { BEARINGS, CARDS, turnBearing, type Bearing } from "../../../games/angles/geometry";
import { Sign } from "../../../games/angles/Sign";
import { TurnPad } from "../../../games/angles/TurnPad";
import { cardWords, directionWord } from "../../../games/angles/words";
import type { Task } from "../../../host/types";
import { t } from "../../../lib/texts";
import { Dialog } from "../../../ui/Dialog";
import { BackLink, Button } from "../../../ui/Icon";
import { DEFAULT_SWITCHES } from "../../learn/lessons";
import { Picture } from "../../learn/Picture";
import "../../learn/task.css";
import { TaskState } from "../../learn/taskState";
import { heldWords } from "../../learn/words";
import "./board.css";

const SIDES = ["words", "picture", "hidden"] as const;
type Side = (typeof SIDES)[number];
/** The board borrows a lesson's scene, in which north is ahead and all six directions are labelled. Nothing judges it. */
const SCENE: Task = {
  lesson: "updown",
  level: 1,
  seed: 1,
  kind: "turn",
  orientation: "ND",
  solution: "ND",
  facing: "N",
  compass: "NESW",
  side: "words",
  card: "ND",
  start: "NE",
  blocks: [],
  choices: [],
  views: null,
};
const STEP = { level: 1, seed: 1, run: 0, number: 0, switches: DEFAULT_SWITCHES, tried: [] };

/** The keys for the six turning buttons, in the buttons' order. They are the game's. */
const TURN_KEYS = ["q", "arrowup", "e", "arrowleft", "arrowdown", "arrowright"];

function Picker({ side, onPick, onClose }: { side: Side; onPick: (card: string) => void; onClose: () => void }) {
  return (
    <Dialog title={t("board.pick")} wide onClose={onClose}>
      <div class="projected-cards">
        {CARDS.map((card) => (
          <button key={card} aria-label={cardWords(card, "corner")} onClick={() => onPick(card)}>
            <Card card={card} side={side === "picture" ? side : "words"} reading="corner" />
          </button>
        ))}
      </div>
    </Dialog>
  );
}

/** The compass as the class sees it. The 3D scene's own signposts are too small to read across a room. */
function Rose({ facing }: { facing: Bearing }) {
  return (
    <div class="projected-rose" aria-hidden="true">
      {BEARINGS.map((_, place) => (
        <b key={place}>
          <Sign direction={turnBearing(facing, place)} />
          {directionWord(turnBearing(facing, place))}
        </b>
      ))}
    </div>
  );
}

export function Board({ back }: { back: string }) {
  const [work] = useState(() => new TaskState(SCENE, STEP));
  const [chosen, setChosen] = useState("ES");
  const [side, setSide] = useState<Side>("words");
  const [shown, setShown] = useState<"right" | "shown">();
  const [picking, setPicking] = useState(false);
  const screen = useRef<HTMLElement>(null);
  const held = work.held.value.card;
  // A hidden card is the block's own, however the block is turned.
  const card = side === "hidden" ? held : chosen;
  const verdict = held === chosen ? shown : undefined;
  useLayoutEffect(() => void (held !== chosen && setShown(undefined)), [held, chosen]);

  function deal(next: string): void {
    setChosen(next);
    setShown(undefined);
    setPicking(false);
    if (side === "hidden") work.put(next);
  }
  function dealRandom(): void {
    const others = CARDS.filter((each) => each !== card && each !== held);
    deal(others[Math.floor(Math.random() * others.length)] ?? card);
  }
  function turnCard(next: Side): void {
    setChosen(card);
    setSide(next);
    setShown(undefined);
    if (next === "hidden") work.put(card);
  }
  function reveal(): void {
    if (verdict) return;
    setChosen(card);
    setShown(side !== "hidden" && held === card ? "right" : "shown");
    work.put(card);
  }

  const title = t("board.title");
  useEffect(() => void (document.title = `${title} · Teeter`), [title]);
  useLayoutEffect(() => {
    function press(event: KeyboardEvent): void {
      if (picking || event.ctrlKey || event.metaKey || event.altKey) return;
      const key = event.key.toLowerCase();
      const turn = screen.current?.querySelectorAll<HTMLElement>(".turn-pad button")[TURN_KEYS.indexOf(key)];
      if (turn) turn.click();
      else if (key === "a") reveal();
      else if (key === "n") dealRandom();
      else return;
      event.preventDefault();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });

  const faces = verdict ? (["words", "picture"] as const) : side === "hidden" ? [] : [side];
  return (
    <main class="projected" ref={screen}>
      <header>
        <BackLink href={back} label={t("section.back")} />
        <h1 class="unseen">{title}</h1>
        <div role="group" aria-label={t("board.side")}>
          {SIDES.map((each) => (
            <button key={each} aria-pressed={each === side} onClick={() => turnCard(each)}>
              {t(`board.side.${each}`)}
            </button>
          ))}
        </div>
        <button onClick={() => setPicking(true)}>{t("board.pick")}</button>
        <button onClick={dealRandom}>{t("board.random")}</button>
      </header>
      <div
        class="projected-card"
        role="img"
        aria-label={faces.length ? cardWords(card, "corner") : t("board.ask.hidden")}
        data-faces={faces.length}
      >
        {faces.map((face) => (
          <Card key={face} card={card} side={face} reading="corner" colour={work.colour} />
        ))}
        {!faces.length && <span class="angles-card">?</span>}
      </div>
      <p class="projected-say" role="status" data-verdict={verdict}>
        {verdict ? t(`board.${verdict}`) : t(`board.ask.${side}`)}
      </p>
      <div class="stage">
        <Picture work={work} />
        <Rose facing={work.facing.value} />
        {side !== "hidden" && (
          <p class="unseen" aria-live="polite">
            {heldWords(held, null)}
          </p>
        )}
      </div>
      <footer>
        <Button icon="eye" class="primary" label={t("board.reveal")} onClick={reveal} />
        <TurnPad facing={work.facing.value} onTurn={(quarter) => work.rotate(quarter)} />
        <p class="note">{t("board.keys")}</p>
      </footer>
      {picking && <Picker side={side} onPick={deal} onClose={() => setPicking(false)} />}
    </main>
  );
}
