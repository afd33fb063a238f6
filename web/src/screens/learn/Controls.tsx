/** The buttons by which each kind of task is answered. */
import {
  BEARINGS,
  cubes,
  FILES,
  OPPOSITE,
  pieceOf,
  range,
  SIDE,
  towerOf,
  type Bearing,
} from "../../games/angles/geometry";
import { TurnPad } from "../../games/angles/TurnPad";
import { directionWord } from "../../games/angles/words";
import { t } from "../../lib/texts";
import { Button, Icon } from "../../ui/Icon";
import { Balance } from "./Diagrams";
import { Drawing } from "./Drawing";
import { firstTurn } from "./shapes";
import { painted, type TaskState } from "./taskState";
import { answerWords } from "./words";

type Props = { work: TaskState };

function TurnControls({ work }: Props) {
  const leading = work.task.kind === "turn" && work.help.value === "solution";
  const hinted = leading ? firstTurn(work.held.value.card, work.task.solution) : undefined;
  return (
    <TurnPad
      facing={work.facing.value}
      hinted={hinted}
      named={work.labels.value}
      onTurn={(quarter) => work.rotate(quarter)}
    />
  );
}

function NameControls({ work }: Props) {
  const [long, short] = work.named.value;
  const along = (bearing: Bearing, other?: string): boolean => other === bearing || other === OPPOSITE[bearing];
  // The edges cannot lie along one line, so a choice that says so clears the other edge.
  const choose = (edge: number, bearing: Bearing): void => {
    const other = along(bearing, edge ? long : short) ? undefined : edge ? long : short;
    if (work.open.value) work.named.value = edge ? [other, bearing] : [bearing, other];
  };
  return (
    <div class="learn-naming">
      {(["long", "short"] as const).map((name, edge) => (
        <fieldset key={name} data-edge={name}>
          <legend>
            <span class="learn-edge" aria-hidden="true">
              {range(3 - edge).map(() => (
                <i style={{ background: work.colour }} />
              ))}
            </span>
            {t(`learn.edge.${name}`)}
          </legend>
          {BEARINGS.map((bearing) => (
            <button
              key={bearing}
              data-direction={bearing}
              data-hinted={(work.help.value === "solution" && work.task.solution[edge] === bearing) || undefined}
              aria-pressed={work.named.value[edge] === bearing}
              onClick={() => choose(edge, bearing)}
            >
              {directionWord(bearing)}
            </button>
          ))}
        </fieldset>
      ))}
    </div>
  );
}

function ChoiceControls({ work }: Props) {
  const { task, tower, help, tried, colour } = work;
  return (
    <div class="learn-choices" role="group" aria-label={t("learn.ask.stand")}>
      {task.choices.map((move) => {
        const wrong = tried.value.includes(move);
        return (
          <button
            key={move}
            data-choice={move}
            data-verdict={wrong ? "wrong" : undefined}
            data-hinted={(help.value === "solution" && move === task.solution) || undefined}
            aria-label={answerWords(move) + (wrong ? `: ${t("learn.mistake.falls")}` : "")}
            aria-pressed={work.answer.value === move}
            onClick={() => work.put(move)}
          >
            <Drawing
              blocks={[...painted(tower.value), { ...pieceOf(move), colour }]}
              facing={work.facing.value}
              floors={3}
            />
            {help.value && <Balance tower={tower.value} block={pieceOf(move)} />}
            {wrong && <Icon name="close" />}
          </button>
        );
      })}
    </div>
  );
}

/** The field from the sky, with the colour of the highest cube on each square. */
function Plan({ work }: Props) {
  const { card, cell } = work.held.value;
  const blocks = [...work.blocks.value, ...(cell ? [{ card, cell, colour: work.colour }] : [])];
  const due = work.help.value === "solution" ? towerOf(work.task.solution)[work.tower.value.length] : undefined;
  return (
    <div class="learn-plan" role="group" aria-label={t("learn.plan")}>
      {range(SIDE * SIDE).map((index) => {
        const [east, north] = [index % SIDE, SIDE - 1 - Math.floor(index / SIDE)];
        const square = `${FILES.charAt(east)}${north + 1}`;
        const top = blocks.findLast((block) => cubes(block).some(([x, y]) => x === east && y === north));
        return (
          <button
            key={square}
            data-square={square}
            data-hinted={due?.cell.startsWith(square) || undefined}
            style={{ background: top?.colour }}
            aria-label={square}
            aria-pressed={cell?.startsWith(square) ?? false}
            onClick={() => work.lower([east, north, 0])}
          />
        );
      })}
    </div>
  );
}

function BuildControls({ work }: Props) {
  return (
    <div class="learn-building">
      <Plan work={work} />
      <TurnControls work={work} />
      <div class="learn-blocks">
        <Button
          icon="undo"
          label={t("learn.take-back")}
          aria-disabled={work.answer.value === null}
          data-act="back"
          onClick={() => work.takeBack()}
        />
        <Button
          icon="plus"
          label={t("learn.add")}
          aria-disabled={!work.canAdd}
          data-act="add"
          onClick={() => work.add()}
        />
      </div>
    </div>
  );
}

export function Controls({ work }: Props) {
  const Kind = { point: null, turn: TurnControls, name: NameControls, stand: ChoiceControls, build: BuildControls }[
    work.task.kind
  ];
  return Kind && <Kind work={work} />;
}
