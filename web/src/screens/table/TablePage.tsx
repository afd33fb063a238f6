import { effect, untracked } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect, useState } from "preact/hooks";
import { GAMES, type BoardComponent } from "../../games/games";
import { explain, isOutOfReach, TEMPORARY } from "../../host/client";
import { searches, TableApi } from "../../host/tables";
import { ApiError } from "../../host/transport";
import { sound } from "../../lib/sound";
import { loadTopic, t } from "../../lib/texts";
import { followCheers } from "../../table/cheers";
import { keepCopy } from "../../table/copies";
import { GoOnHere } from "../../table/GoOnHere";
import { rememberTable, tokenFor } from "../../table/knownTables";
import { Menu } from "../../table/Menu";
import { openingNotes } from "../../table/newTable";
import { resendPending } from "../../table/pending";
import { Arrival } from "../../table/people/Arrival";
import { Decision } from "../../table/people/Decision";
import { finishJoining } from "../../table/people/Join";
import { People } from "../../table/people/People";
import { Bubbles, ReactionButton } from "../../table/people/Reactions";
import { colourStyle } from "../../table/PlayerFace";
import { holdsTurn, isShared } from "../../table/seating";
import { Seats } from "../../table/Seats";
import { Session, type InClass } from "../../table/session";
import { ConnectionAlert, Log } from "../../table/Status";
import { CompileProgress } from "../../ui/CompileProgress";
import { BackLink, IconButton } from "../../ui/Icon";
import { useLoad } from "../../ui/useLoad";

export interface Opened {
  session: Session;
  Board: BoardComponent;
  Coaching: ComponentType<{ session: Session }>;
}

export async function loadTable(id: string, gameNumber?: number, inClass?: InClass): Promise<Opened> {
  if (isOutOfReach(id)) throw new ApiError({ reason: "kept-on-server", message: "This table is on a server." });
  await finishJoining(id).catch(console.warn);
  const api = new TableApi(id, tokenFor(id), gameNumber);
  const refusal = gameNumber ? null : await resendPending(id, api);
  const view = await api.view();
  // Only a finished game can be an earlier one.
  if (gameNumber && !view.over) location.replace(`#/table/${id}`);
  const game = GAMES[view.game];
  const session = new Session(game, api, view, inClass);
  session.refuse(refusal);
  const [Board, { Coaching }] = await Promise.all([
    game.loadBoard(),
    import("../../table/coach/Coaching"),
    loadTopic("coach"),
  ]);
  return { session, Board, Coaching };
}

/** With `game`, it opens that earlier game of the table. */
export function TablePage({ id, game }: { id: string; game?: number }) {
  const { opened, problem, reopen } = useLoad(() => loadTable(id, game), TEMPORARY);
  if (opened) return <Table {...opened} onOutdated={reopen} />;
  return (
    <main class="waiting">
      <p role="status">{problem ? explain(problem) : t("table.opening")}</p>
      {problem?.reason === "offline" && <GoOnHere id={id} />}
      {problem?.reason === "device-not-loaded" && (
        <button onClick={() => location.reload()}>{t("section.again")}</button>
      )}
      {problem && (
        <a class="button" href="#/">
          {t("table.home")}
        </a>
      )}
    </main>
  );
}

export function Table({ session, Board, Coaching, onOutdated }: Opened & { onOutdated: () => void }) {
  const view = session.latest.value;
  const { inClass } = session;
  // An earlier game is only looked through: it does not follow the table, and nothing in it changes the table.
  const earlier = session.api.game !== undefined;
  const shared = isShared(view) && !earlier;
  /** `arrival` is shown on the way in. */
  const [dialog, setDialog] = useState<"menu" | "people" | "arrival" | null>(
    view.host || !view.you.length ? "arrival" : null,
  );
  const close = (): void => setDialog(null);
  const shown = session.shown.value;
  const { game, game_number } = shown;
  const title = t(`game.${game}`);
  const outdated = session.outdated.value;
  const called = shared && holdsTurn(view);

  useEffect(() => (earlier ? undefined : session.connect()), []);
  useEffect(() => {
    if (outdated === "went-back") openingNotes.set(view.id, [t("table.went-back"), t("table.went-back-why")]);
    if (outdated) onOutdated();
  }, [outdated]);
  useEffect(() => followCheers(session), []);
  useEffect(() => (session.onDevice || earlier || inClass ? undefined : keepCopy(session)), []);
  useEffect(() => {
    const [title, ...more] = openingNotes.get(view.id) ?? [];
    openingNotes.delete(view.id);
    if (title) session.flash({ title, detail: more.join(" ") });
  }, []);
  useEffect(() => void (document.title = `${called ? t("table.your-turn") : title} · Teeter`), [title, called]);
  useEffect(() => void (called && document.hidden && sound.notice()), [called]);
  useEffect(
    () =>
      effect(() => {
        if (earlier) return;
        const view = session.latest.value;
        untracked(() => rememberTable(view));
        if (view.over && !view.end && view.you.length) session.tips.value = false;
      }),
    [],
  );

  return (
    <main
      class="table"
      style={colourStyle(shown, shown.to_move ?? shown.winners[0])}
      data-version={shown.version}
      data-ready={session.current.value}
    >
      <h1 class="unseen">{title}</h1>
      <header class="bar">
        {inClass ? (
          <IconButton icon="back" label={t("section.back")} onClick={inClass.leave} />
        ) : (
          <BackLink href={earlier ? `#/table/${view.id}` : "#/"} label={t(earlier ? "section.back" : "table.home")} />
        )}
        <Seats session={session} />
        {shared && view.you.length > 0 && <ReactionButton session={session} />}
        <IconButton icon="menu" label={t("table.menu")} onClick={() => setDialog("menu")} />
      </header>
      <Board key={game_number} session={session} />
      {!earlier && <Decision session={session} onInvite={() => setDialog("arrival")} />}
      {session.cutOff.value && !inClass && <GoOnHere id={view.id} />}
      <Bubbles session={session} />
      {!inClass && <Coaching session={session} />}
      <Log session={session} />
      <ConnectionAlert session={session} />
      {view.bot_to_move && searches(view.bot_to_move, view.options) && <CompileProgress game={view.game} floating />}
      {dialog === "menu" && <Menu session={session} onPeople={() => setDialog("people")} onClose={close} />}
      {dialog === "people" && <People session={session} onClose={close} />}
      {dialog === "arrival" && <Arrival session={session} onClose={close} />}
    </main>
  );
}
