import { effect, untracked } from "@preact/signals";
import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { TableApi } from "../api/client";
import { GAMES, type BoardComponent } from "../app/games";
import { hints } from "../app/prefs";
import { sound } from "../app/sound";
import { remember, tokenFor } from "../app/tables";
import { loadTopic, t } from "../app/texts";
import { join, unansweredJoin } from "../together/Join";
import { People, Welcome } from "../together/People";
import { Bubbles, ReactionButton } from "../together/Reactions";
import { Request } from "../together/Request";
import { holdsTurn, isShared } from "../together/seating";
import { Icon, IconButton } from "../ui/Icon";
import { useOpening } from "../ui/useOpening";
import { Menu } from "./Menu";
import { sendLeftovers } from "./outbox";
import { Seats } from "./Seats";
import { Session } from "./session";
import { explain } from "./words";

interface Opened {
  session: Session;
  Board: BoardComponent;
  Coaching: ComponentType<{ session: Session }>;
}

async function open(id: string): Promise<Opened> {
  const joining = unansweredJoin(id);
  if (joining !== undefined) await join(id, joining).catch(console.warn);
  const api = new TableApi(id, tokenFor(id));
  const refusal = await sendLeftovers(id, api);
  const session = new Session(api, await api.view());
  session.refuse(refusal);
  const [Board, { Coaching }] = await Promise.all([
    GAMES[session.latest.peek().game].board(),
    import("../coach/Coaching"),
    loadTopic("coach"),
  ]);
  return { session, Board, Coaching };
}

export function TablePage({ id }: { id: string }): JSX.Element {
  const { opened, problem } = useOpening(() => open(id), ["offline", "store-unavailable"]);
  if (opened) return <Table {...opened} />;
  return (
    <main class="waiting">
      <p role="status">{problem ? explain(problem) : t("table.opening")}</p>
      {problem && (
        <a class="button" href="#/">
          {t("table.home")}
        </a>
      )}
    </main>
  );
}

function Table({ session, Board, Coaching }: Opened): JSX.Element {
  const view = session.latest.value;
  const open = view.seats.some((seat) => seat.open);
  const shared = isShared(view);
  /** `arrival` is shown on the way in, for as long as a seat is open. */
  const [dialog, setDialog] = useState<"menu" | "people" | "arrival" | null>(
    view.host || !view.you.length ? "arrival" : null,
  );
  const close = (): void => setDialog(null);
  const { game, game_number } = session.shown.value;
  const title = t(`game.${game}`);
  const called = shared && holdsTurn(view);
  const Arrival = view.host || view.you.length ? People : Welcome;

  useEffect(() => session.connect(), []);
  useEffect(() => void (document.title = `${called ? t("table.your-turn") : title} · Teeter`), [title, called]);
  useEffect(() => void (called && document.hidden && sound.notice()), [called]);
  useEffect(
    () =>
      effect(() => {
        const view = session.latest.value;
        untracked(() => remember(view));
        if (view.over && !view.end && view.you.length) hints[view.game].value = false;
      }),
    [],
  );

  return (
    <main class="table" data-version={session.shown.value.version} data-ready={session.current.value}>
      <h1 class="unseen">{title}</h1>
      <header class="bar">
        <a class="button icon-button" href="#/" aria-label={t("table.home")} title={t("table.home")}>
          <Icon name="back" />
        </a>
        <Seats session={session} />
        {shared && view.you.length > 0 && <ReactionButton session={session} />}
        <IconButton icon="menu" label={t("table.menu")} onClick={() => setDialog("menu")} />
      </header>
      <Board key={game_number} session={session} />
      <Request session={session} onInvite={() => setDialog("arrival")} />
      <Bubbles session={session} />
      <Coaching session={session} />
      <Log session={session} />
      <LinkAlert session={session} />
      {dialog === "menu" && <Menu session={session} onPeople={() => setDialog("people")} onClose={close} />}
      {dialog === "people" && <People session={session} onClose={close} />}
      {dialog === "arrival" && open && <Arrival session={session} onClose={close} />}
    </main>
  );
}

export function Log({ session }: { session: Session }): JSX.Element {
  return (
    <div class="unseen" role="log">
      {session.log.value.map(({ key, text }) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}

export function LinkAlert({ session }: { session: Session }): JSX.Element {
  const [link, trouble] = [session.link.value, session.trouble.value];
  const cut = link === "down" || trouble?.reason === "offline";
  const text =
    link === "gone"
      ? t("problem.no-such-table")
      : cut
        ? t(trouble ? "table.unsent" : "table.reconnecting")
        : trouble && explain(trouble);
  return <div role="alert">{text && <p class="offline">{text}</p>}</div>;
}
