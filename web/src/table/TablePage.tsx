import { effect, untracked } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { problemOf, TableApi } from "../api/client";
import type { Problem } from "../api/types";
import { GAMES, type BoardComponent } from "../app/games";
import { hints } from "../app/prefs";
import { remember, tokenFor } from "../app/tables";
import { t } from "../app/texts";
import { Icon, IconButton } from "../ui/Icon";
import { Menu } from "./Menu";
import { Moves } from "./Moves";
import { Seats } from "./Seats";
import { Session } from "./session";
import { explain } from "./words";

const RETRY_MS = 2000;

interface Opened {
  session: Session;
  Board: BoardComponent;
}

async function open(id: string): Promise<Opened> {
  const api = new TableApi(id, tokenFor(id));
  const view = await api.view();
  return { session: new Session(api, view), Board: await GAMES[view.game].board() };
}

export function TablePage({ id }: { id: string }): JSX.Element {
  const [opened, setOpened] = useState<Opened>();
  const [problem, setProblem] = useState<Problem>();

  useEffect(() => {
    if (problem && problem.reason !== "offline") return;
    const attempt = (): void => void open(id).then(setOpened, (error: unknown) => setProblem(problemOf(error)));
    const timer = setTimeout(attempt, problem ? RETRY_MS : 0);
    return () => clearTimeout(timer);
  }, [problem]);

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

function Table({ session, Board }: Opened): JSX.Element {
  const [menu, setMenu] = useState(false);
  const { game, game_number } = session.shown.value;
  const title = t(`game.${game}`);

  useEffect(() => session.connect(), []);
  useEffect(() => void (document.title = `${title} · Teeter`), [title]);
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
        <IconButton icon="menu" label={t("table.menu")} onClick={() => setMenu(true)} />
      </header>
      <Board key={game_number} session={session} />
      <Moves session={session} />
      <div class="unseen" role="log">
        {session.log.value.map(({ key, text }) => (
          <p key={key}>{text}</p>
        ))}
      </div>
      <div role="alert">{!session.online.value && <p class="offline">{t("table.reconnecting")}</p>}</div>
      {menu && <Menu session={session} onClose={() => setMenu(false)} />}
    </main>
  );
}
