import { useEffect, useMemo, useState } from "preact/hooks";
import type { StackoView } from "../../../host/types";
import { flat } from "../../../lib/prefs";
import { t } from "../../../lib/texts";
import type { Stage } from "../../../stage/stage";
import { BoardLayout } from "../../../table/BoardLayout";
import { movesHere } from "../../../table/seating";
import type { Session } from "../../../table/session";
import { flatAnimator, withAnnouncements } from "../announce";
import { Demand } from "../Demand";
import { Height } from "../Height";
import { Replay } from "../Replay";
import { TowerText } from "../TowerText";
import { View3d } from "../View3d";
import { demandText, outcomeText } from "../words";
import { Controls } from "./Controls";
import { Flat } from "./Flat";
import { SteadyScene } from "./scene";
import { SteadyTurn } from "./turn";

function promptOf({ session, step, choices }: SteadyTurn): string {
  const view = session.shown.value;
  const params = { name: session.name(view.to_move ?? 0), demand: demandText(view.board.demand) };
  if (!movesHere(view)) return t("stacko.prompt.waiting", params);
  const doomed = [...choices.value.values()].flat().every((move) => move.endsWith("!"));
  const choose = doomed ? "doomed" : view.moves.length ? "choose" : "first";
  return t(`stacko.prompt.${step.value.kind === "choose" ? choose : step.value.kind}`, params);
}

function hintOf(turn: SteadyTurn): string | undefined {
  const step = turn.step.value;
  if (step.kind === "picked") return t(turn.topples(step.from) ? "stacko.hint.danger" : "stacko.hint.safe");
  if (step.kind === "call") return t("stacko.hint.call");
  if (step.kind === "drawn") return t("stacko.hint.lay");
  const { moves, board } = turn.session.shown.value;
  if (moves.length < 2) return;
  return t(moves.length < 6 && board.demand.colour ? "stacko.hint.match" : "stacko.hint.stand");
}

export function SteadyBoard({ session }: { session: Session<StackoView> }) {
  const turn = useMemo(() => new SteadyTurn(session), [session]);
  const view = session.shown.value;
  const [scene, setScene] = useState<SteadyScene>();
  useEffect(() => (flat.value ? session.attach(withAnnouncements(session, flatAnimator)) : undefined), [flat.value]);

  function build(stage: Stage): () => void {
    const built = new SteadyScene(stage, turn);
    const detach = session.attach(withAnnouncements(session, built));
    setScene(built);
    return () => {
      detach();
      built.stop();
    };
  }

  return (
    <BoardLayout
      session={session}
      prompt={promptOf(turn)}
      outcome={outcomeText(view, (seat) => session.name(seat))}
      summary={<Replay view={view} onReplay={() => scene?.replayFall()} />}
      hint={hintOf(turn)}
      stage={
        <>
          {flat.value ? (
            <Flat turn={turn} />
          ) : (
            <View3d levels={view.board.levels.length} build={build} base={scene?.base} />
          )}
          <Demand view={view} />
          <Height session={session} />
          <p class="unseen">{t("stacko.hint.draw")}</p>
          <TowerText view={view} />
        </>
      }
      dock={
        <>
          <Controls turn={turn} />
          <p class="note stacko-keys">{t("stacko.keys")}</p>
        </>
      }
    />
  );
}
