/** The tower level by level, top first: the whole game without WebGL. */
import { t } from "../../../lib/texts";
import { Face } from "../Face";
import { hintedParts } from "../hinted";
import { blockAt, levelsDown, nameOf, SLOTS, topLevel, type Place } from "../layout";
import { blockName, shownFace, slotName } from "../words";
import type { SteadyTurn } from "./turn";

function Cell({ turn, place }: { turn: SteadyTurn; place: Place }) {
  const view = turn.session.shown.value;
  const step = turn.step.value;
  const [name, block] = [nameOf(place), blockAt(view.board, place)];
  const held = step.kind !== "choose" && step.from === name;
  const { from, to } = hintedParts(turn.session);
  const hinted = [from, to].some((each) => each && nameOf(each) === name) || undefined;
  if (!block) {
    const free = step.kind === "drawn" && place.level === topLevel(view.board);
    const label = t("stacko.lay-at", { slot: slotName(place) });
    return free ? (
      <button
        class="free"
        tabIndex={-1}
        data-flat={name}
        data-hinted={hinted}
        aria-label={label}
        onClick={() => turn.lay(place.slot)}
      />
    ) : (
      <span class="gap" data-hinted={hinted} />
    );
  }
  const face = shownFace(view, block.face);
  const lit = turn.choosing && turn.choices.value.has(name) && view.board.demand.colour !== null;
  return (
    <button
      class={held ? step.kind : name === view.board.last?.to ? "newest" : ""}
      tabIndex={-1}
      data-flat={name}
      data-hinted={hinted}
      aria-label={blockName(face, place)}
      onClick={() => turn.press(name)}
    >
      <Face face={face} lit={lit} />
    </button>
  );
}

export function Flat({ turn }: { turn: SteadyTurn }) {
  const { board } = turn.session.shown.value;
  const brokenAt = board.last?.to === null ? parseInt(board.last.from) : Infinity;
  return (
    <div
      class="stacko-flat"
      role="group"
      aria-label={t("stacko.tower")}
      tabIndex={0}
      key={turn.step.value.kind === "drawn"}
    >
      {levelsDown(topLevel(board)).map((level) => (
        <div key={level} class={level > brokenAt ? "fallen" : ""} style={{ "--above": level - brokenAt }}>
          <span class="note">{level}</span>
          {SLOTS.map((slot) => (
            <Cell key={slot} turn={turn} place={{ level, slot }} />
          ))}
        </div>
      ))}
    </div>
  );
}
