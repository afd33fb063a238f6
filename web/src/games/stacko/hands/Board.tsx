import { useEffect, useMemo, useState } from "preact/hooks";
import { onDevice, problemOf } from "../../../host/client";
import type { StackoView } from "../../../host/types";
import { flat, noHands, prefersFlat } from "../../../lib/prefs";
import { t } from "../../../lib/texts";
import type { Stage } from "../../../stage/stage";
import { BoardLayout } from "../../../table/BoardLayout";
import { start, type PlannedSeat } from "../../../table/plans";
import { movesHere } from "../../../table/seating";
import { looksIn } from "../../../table/players";
import type { Session } from "../../../table/session";
import { useRequest } from "../../../ui/useRequest";
import { flatAnimator, withAnnouncements } from "../announce";
import { ColourCall } from "../ColourCall";
import { Demand } from "../Demand";
import { Height } from "../Height";
import { hintedParts } from "../hinted";
import { Replay } from "../Replay";
import { TowerText } from "../TowerText";
import { View3d } from "../View3d";
import { demandText, outcomeText } from "../words";
import { Overlay } from "./Gauges";
import "./hands.css";
import { HandsScene } from "./scene";
import { HandsTurn } from "./turn";

/** The step of the turn, as the texts name it. */
function stepOf({ session, phase, drawn, needsColour, inView }: HandsTurn): string {
  if (!inView.value && !session.current.value) return "waiting";
  if (phase.value === "falling" || phase.value === "fallen") return "falling";
  if (!movesHere(session.shown.value)) return "waiting";
  if (!phase.value) return "loading";
  if (["lowering", "settling", "laid"].includes(phase.value)) return "settling";
  if (phase.value === "carrying" || phase.value === "hovering") return needsColour.value ? "call" : "lay";
  return drawn.value ? "finish" : "choose";
}

/** The finger on the stage teaches the first pull, and the words by the block teach the laying. */
function hintOf(step: string, { moves, options }: StackoView): string | undefined {
  if (step === "call") return t("stacko.hint.call");
  const tips = [undefined, options.match === "off" ? "straight" : "match", "feel", "stand"];
  const tip = step === "choose" && tips[Math.min(moves.length >> 1, 3)];
  return tip ? t(`stacko.hint.${tip}`) : undefined;
}

/** Starts a steady game for the same players, on the same host. */
function playSteady(session: Session<StackoView>): Promise<void> {
  const { seats, options, you } = session.latest.peek();
  onDevice.value = session.onDevice;
  const planned = seats.map(({ name, bot }, seat): PlannedSeat => ({
    name,
    kind: bot ?? (you.includes(seat) ? "person" : "open"),
    looks: looksIn(session.latest.peek(), seat),
  }));
  const chosen = Object.entries({ ...options, mode: "steady" }).map(([name, value]) => [name, String(value)] as const);
  return start(session.game, { seats: planned, first: 0, options: Object.fromEntries(chosen) });
}

/**
 * Offers the steady mode, which needs no pointer, 3D or speed, and the way back from the flat view. Unless there is a
 * problem, only a keyboard reaches it.
 */
function SteadyOffer({ turn }: { turn: HandsTurn }) {
  const { session } = turn;
  const why = flat.value ? "flat" : turn.trouble.value;
  const { request } = useRequest();
  const go = (): void => request(() => playSteady(session).catch((error) => session.refuse(problemOf(error))));
  return (
    <div class="hands-offer" data-why={why ?? "keys"}>
      <p>{t(`stacko.offer.${why ?? "keys"}`)}</p>
      {flat.value && !noHands.value && (
        <button class="primary" onClick={() => (prefersFlat.value = false)}>
          {t("stacko.show-3d")}
        </button>
      )}
      <button onClick={go}>{t("stacko.offer")}</button>
    </div>
  );
}

export function HandsBoard({ session }: { session: Session<StackoView> }) {
  const turn = useMemo(() => new HandsTurn(session), [session]);
  const [scene, setScene] = useState<HandsScene>();
  const view = session.shown.value;
  const step = stepOf(turn);
  const alone = view.seats.length === 1;
  useEffect(() => turn.connect(), []);
  useEffect(() => (flat.value ? session.attach(withAnnouncements(session, flatAnimator)) : undefined), [flat.value]);

  function build(stage: Stage): () => void {
    const built = new HandsScene(stage, turn);
    const detach = session.attach(withAnnouncements(session, built));
    setScene(built);
    return () => {
      detach();
      built.stop();
    };
  }

  const words = step === "lay" && turn.helped.value ? "tap" : step;
  const calling = step === "call" || (step === "lay" && turn.colour.value !== null);
  const params = { name: session.name(view.to_move ?? 0), demand: demandText(view.board.demand) };
  return (
    <BoardLayout
      session={session}
      prompt={t(["waiting", "call"].includes(step) ? `stacko.prompt.${step}` : `stacko.hands.${words}`, params)}
      outcome={outcomeText(view, (seat) => session.name(seat))}
      hint={flat.value ? undefined : hintOf(step, view)}
      summary={
        <>
          {alone && view.end && <p class="hands-score">{t("stacko.score", { count: view.board.levels.length })}</p>}
          <Replay view={view} onReplay={() => scene?.replayFall()} />
        </>
      }
      stage={
        <>
          {!flat.value && <View3d levels={view.board.levels.length} build={build} base={scene?.base} />}
          {!flat.value && scene && <Overlay turn={turn} scene={scene} />}
          <Demand view={view} />
          <Height session={session} />
          <div class="hands-controls" data-step={step} data-phase={turn.phase.value}>
            <p class="unseen">{t("stacko.hint.pull")}</p>
            {flat.value && <SteadyOffer turn={turn} />}
          </div>
          <TowerText view={view} />
        </>
      }
      dock={
        <>
          {calling && (
            <ColourCall
              hinted={hintedParts(session).call}
              chosen={turn.colour.value}
              onCall={(colour) => (turn.colour.value = colour)}
            />
          )}
          {!flat.value && !calling && <SteadyOffer turn={turn} />}
        </>
      }
    />
  );
}
