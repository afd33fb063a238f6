import type { JSX } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import type { StackoView } from "../../api/types";
import { flat } from "../../app/prefs";
import { t } from "../../app/texts";
import type { Stage } from "../../stage/stage";
import { StageView } from "../../stage/StageView";
import { BoardLayout } from "../../table/BoardLayout";
import type { Session } from "../../table/session";
import { movesHere } from "../../together/seating";
import { Controls } from "./Controls";
import { Demand } from "../Demand";
import { Replay } from "../Replay";
import { TowerText } from "../TowerText";
import { Flat } from "./Flat";
import { flatActor, narrated } from "../narrator";
import { SteadyScene } from "./scene";
import { Turn } from "./turn";
import { demandText, outcomeText } from "../words";

function promptOf({ session, step, choices }: Turn): string {
  const view = session.shown.value;
  const params = { name: session.name(view.to_move ?? 0), demand: demandText(view.board.demand) };
  if (!movesHere(view)) return t("stacko.prompt.waiting", params);
  const doomed = [...choices.value.values()].flat().every((move) => move.endsWith("!"));
  const choose = doomed ? "doomed" : view.moves.length ? "choose" : "first";
  return t(`stacko.prompt.${step.value.kind === "choose" ? choose : step.value.kind}`, params);
}

function hintOf(turn: Turn): string {
  const step = turn.step.value;
  if (step.kind === "picked") return t(turn.topples(step.from) ? "stacko.hint.danger" : "stacko.hint.safe");
  if (step.kind === "call") return t("stacko.hint.call");
  if (step.kind === "drawn") return t("stacko.hint.lay");
  const { moves, board } = turn.session.shown.value;
  if (moves.length < 2 && !flat.value) return t("stacko.hint.draw");
  return t(moves.length < 6 && board.demand.colour ? "stacko.hint.match" : "stacko.hint.stand");
}

export function SteadyBoard({ session }: { session: Session<StackoView> }): JSX.Element {
  const turn = useMemo(() => new Turn(session), [session]);
  const view = session.shown.value;
  const live = useRef<SteadyScene | null>(null);
  useEffect(() => (flat.value ? session.attach(narrated(session, flatActor)) : undefined), [flat.value]);

  function build(stage: Stage): () => void {
    const scene = (live.current = new SteadyScene(stage, turn));
    const detach = session.attach(narrated(session, scene));
    return () => {
      detach();
      scene.stop();
    };
  }

  return (
    <BoardLayout
      session={session}
      prompt={promptOf(turn)}
      outcome={outcomeText(view, (seat) => session.name(seat))}
      keepsake={<Replay view={view} onReplay={() => live.current?.replayFall()} />}
      hint={hintOf(turn)}
      stage={
        <>
          {flat.value ? (
            <Flat turn={turn} />
          ) : (
            <StageView label={t("stacko.picture", { count: view.board.levels.length })} build={build} />
          )}
          <TowerText view={view} />
        </>
      }
      dock={
        <>
          <Demand view={view} />
          <Controls turn={turn} />
          <p class="note stacko-keys">{t("stacko.keys")}</p>
        </>
      }
    />
  );
}
