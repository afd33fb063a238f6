/** Pictures that explain each lesson without words: its icon, and three frames in which a hand does one task. */
import type { JSX } from "preact";
import { Card } from "../../games/angles/Card";
import { colourOf } from "../../games/angles/drawing";
import { pieceOf, towerOf, type Bearing } from "../../games/angles/geometry";
import { BlockSketch } from "../../games/angles/Sketch";
import type { Lesson, Switches } from "../../host/types";
import { Icon } from "../../ui/Icon";
import { Compass, SignCard } from "./Compass";
import { Balance, ThreeViews } from "./Diagrams";
import { Drawing } from "./Drawing";
import { centred, viewsOf } from "./shapes";
import { painted } from "./taskState";

const ALL = "NESW";
const TURNS = {
  picture: { from: "SE", to: "EN", facing: "N" },
  words: { from: "WS", to: "SE", facing: "N" },
  updown: { from: "EN", to: "EU", facing: "N" },
  camera: { from: "SE", to: "EN", facing: "E" },
} as const;
const [BASE, STANDS, FALLS] = ["EN@a2.1", "EN@b2.2", "NE@c2.2"];
const VIEWED = towerOf("EU@a2.1");

function block(card: string, like = card, facing: Bearing = "N", labels?: string) {
  const blocks = [{ ...centred(card), colour: colourOf(like), dotted: true }];
  return <Drawing blocks={blocks} facing={facing} labels={labels} floors={/[UD]/.test(like) ? 2 : 1} />;
}

function stacked(move: string) {
  const top = { ...pieceOf(move), colour: "#f2b632", striped: move === FALLS };
  return <Drawing blocks={[...painted(towerOf(BASE)), top]} />;
}

export function LessonIcon({ lesson }: { lesson: Lesson }) {
  const emblems: Record<Lesson, () => JSX.Element> = {
    compass: () => <Compass facing="N" labels={ALL} />,
    picture: () => <Card card="EN" side="picture" reading="corner" />,
    words: () => <Card card="ES" side="words" reading="corner" />,
    naming: () => block("SE"),
    updown: () => <BlockSketch card="UE" />,
    camera: () => block("WS", "WS", "E"),
    stand: () => stacked(STANDS),
    views: () => <ThreeViews views={viewsOf(VIEWED)} />,
  };
  return emblems[lesson]();
}

function Hand({ does }: { does: "tap" | "swipe" | "pull" | "east" }) {
  return (
    <svg class="learn-hand" data-does={does} viewBox="0 0 24 24">
      <path d="M8 3.5a1.7 1.7 0 0 1 3.4 0V9l6.6 1.3q2 .5 1.8 2.7l-.8 6q-.4 3-3.5 3h-4q-2 0-3.2-1.7L4 14.5q-.8-1.5.4-2.2t2.3.5L8 14z" />
    </svg>
  );
}

/** What is given, what the hand does, and what comes of it. */
function frames(lesson: Lesson, side: Switches["side"]): JSX.Element[][] {
  switch (lesson) {
    case "compass":
      return [
        [<SignCard bearing="E" />],
        [<Compass facing="N" labels={ALL} />, <Hand does="east" />],
        [<Compass facing="N" labels={ALL} right="E" />],
      ];
    case "naming":
      return [
        [block("SE", "SE", "N", ALL)],
        [block("SE", "SE", "N", "SE"), <Hand does="tap" />],
        [<Card card="SE" side="words" reading="corner" />],
      ];
    case "stand":
      return [
        [stacked(FALLS), <Icon name="close" />],
        [<Balance tower={towerOf(BASE)} block={pieceOf(STANDS)} />, <Hand does="tap" />],
        [stacked(STANDS)],
      ];
    case "views":
      return [
        [<ThreeViews views={viewsOf(VIEWED)} />],
        [<Drawing blocks={[]} floors={2} />, <Hand does="tap" />],
        [<Drawing blocks={painted(VIEWED)} />],
      ];
    default: {
      const { from, to, facing } = TURNS[lesson];
      const shown = lesson === "picture" || lesson === "words" ? lesson : side;
      const labels = lesson === "picture" ? undefined : lesson === "updown" ? `${ALL}UD` : ALL;
      return [
        [<Card card={to} side={shown} reading="corner" />],
        [block(from, to, facing, labels), <Hand does={lesson === "updown" ? "pull" : "swipe"} />],
        [block(to, to, facing, labels)],
      ];
    }
  }
}

export function Demo({ lesson, side }: { lesson: Lesson; side: Switches["side"] }) {
  return (
    <div class="learn-demo" aria-hidden="true">
      {frames(lesson, side).map((parts, index) => (
        <div>
          {parts}
          {index === 2 && <Icon name="check" />}
        </div>
      ))}
    </div>
  );
}
