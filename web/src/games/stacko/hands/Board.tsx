import { useEffect, useMemo, useState } from "preact/hooks";
import { onDevice, problemOf } from "../../../host/client";
import type { StackoView } from "../../../host/types";
import { flat } from "../../../lib/prefs";
import { t } from "../../../lib/texts";
import type { Stage } from "../../../stage/stage";
import { StageView } from "../../../stage/StageView";
import { BoardLayout } from "../../../table/BoardLayout";
import { start, type PlannedSeat } from "../../../table/plans";
import { movesHere } from "../../../table/seating";
import type { Session } from "../../../table/session";
import { useRequest } from "../../../ui/useRequest";
import { flatAnimator, withAnnouncements } from "../announce";
import { ColourCall } from "../ColourCall";
import { Demand } from "../Demand";
import { hintedParts } from "../hinted";
import { Replay } from "../Replay";
import { TowerText } from "../TowerText";
import { demandText, outcomeText } from "../words";
import { bestFor, noteHeight, watchForTakeBacks } from "./best";
import { Overlay, Resistance } from "./Gauges";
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

function hintOf(step: string, { moves, options }: StackoView): string {
  if (step === "lay" || step === "settling") return t("stacko.hint.steer");
  const faces = options.match === "off" ? "stacko.hint.straight" : "stacko.hint.match";
  if (step === "call") return t("stacko.hint.call");
  return t(
    ["stacko.hint.feel", faces, "stacko.hint.straight", "stacko.hint.stand"][Math.min(moves.length >> 1, 3)] ?? "",
  );
}

function Height({ view }: { view: StackoView }) {
  const best = bestFor(view);
  return (
    <p class="hands-height">
      <strong>{t("stacko.height", { count: view.board.levels.length })}</strong>
      {best && <span class="note">{t("stacko.best", { best })}</span>}
    </p>
  );
}

/** Starts a steady game for the same players, on the same host. */
function playSteady(session: Session<StackoView>): Promise<void> {
  const { seats, options, you } = session.latest.peek();
  onDevice.value = session.onDevice;
  const planned = seats.map(({ name, bot }, seat): PlannedSeat => ({
    name,
    kind: bot ?? (you.includes(seat) ? "person" : "open"),
  }));
  const chosen = Object.entries({ ...options, mode: "steady" }).map(([name, value]) => [name, String(value)] as const);
  return start(session.game, { seats: planned, first: 0, options: Object.fromEntries(chosen) });
}

/**
 * Offers the steady mode, which needs no pointer, 3D or speed. Unless there is a problem, only a keyboard reaches it.
 */
function SteadyOffer({ turn }: { turn: HandsTurn }) {
  const { session } = turn;
  const why = flat.value ? "flat" : turn.trouble.value;
  const { request } = useRequest();
  const go = (): void => request(() => playSteady(session).catch((error) => session.refuse(problemOf(error))));
  return (
    <div class={why ? "hands-offer" : "hands-offer for-keys"}>
      <p>{t(`stacko.offer.${why ?? "keys"}`)}</p>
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
  useEffect(() => watchForTakeBacks(session), []);
  useEffect(() => (flat.value ? session.attach(withAnnouncements(session, flatAnimator)) : undefined), [flat.value]);

  function build(stage: Stage): () => void {
    const built = new HandsScene(stage, turn);
    const detach = session.attach(
      withAnnouncements(session, {
        show: (shown) => built.show(shown),
        animate(before, after) {
          if (turn.sent && noteHeight(after)) session.flash({ title: t("stacko.new-best") });
          return built.animate(before, after);
        },
      }),
    );
    setScene(built);
    return () => {
      detach();
      built.stop();
    };
  }

  const params = { name: session.name(view.to_move ?? 0), demand: demandText(view.board.demand) };
  return (
    <BoardLayout
      session={session}
      prompt={t(["waiting", "call"].includes(step) ? `stacko.prompt.${step}` : `stacko.hands.${step}`, params)}
      outcome={outcomeText(view, (seat) => session.name(seat))}
      hint={flat.value ? undefined : hintOf(step, view)}
      summary={
        <>
          {alone && <Height view={view} />}
          <Replay view={view} onReplay={() => scene?.replayFall()} />
        </>
      }
      stage={
        <>
          {!flat.value && <StageView label={t("stacko.picture", { count: view.board.levels.length })} build={build} />}
          {!flat.value && scene && <Overlay scene={scene} />}
          <TowerText view={view} />
        </>
      }
      dock={
        <>
          {view.options.match !== "off" && <Demand view={view} />}
          <div class="hands-controls" data-step={step} data-phase={turn.phase.value}>
            {step === "call" ? (
              <ColourCall hinted={hintedParts(session).call} onCall={(colour) => (turn.colour.value = colour)} />
            ) : (
              <Resistance turn={turn} scene={scene} />
            )}
            {alone && step !== "call" && <Height view={view} />}
          </div>
          <SteadyOffer turn={turn} />
        </>
      }
    />
  );
}
