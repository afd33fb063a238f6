import { useEffect, useState } from "preact/hooks";
import { GAMES } from "../../games/games";
import { isOffered, onDevice } from "../../host/client";
import { deviceSupported } from "../../host/device/transport";
import { t } from "../../lib/texts";
import type { Game } from "../../table/game";
import { plans, start } from "../../table/plans";
import { RulesDialog } from "../../table/RulesDialog";
import { Alert } from "../../ui/Alert";
import { Icon } from "../../ui/Icon";
import { NeedsServer } from "../../ui/NeedsServer";
import { ServerAway } from "../../ui/ServerAway";
import { LanguagePicker, MuteButton } from "../../ui/Settings";
import { useRequest } from "../../ui/useRequest";
import { Backup } from "./Backup";
import { CodeForm } from "./CodeForm";
import { GameCard } from "./GameCard";
import { Offline } from "./Offline";
import { OpenRecord } from "./OpenRecord";
import { Resume } from "./Resume";
import { Setup } from "./Setup";

const MORE = [
  ["learn", "compass"],
  ["puzzles", "star"],
  ["class", "person"],
  ["teach", "board"],
  ["print", "print"],
] as const;

interface Opened {
  kind: "setup" | "rules";
  game: Game;
}

export function Home() {
  const [dialog, setDialog] = useState<Opened>();
  const [starting, setStarting] = useState<Game>();
  const { request, error, setError } = useRequest();
  const tooOld = onDevice.value && !deviceSupported;
  useEffect(() => void (document.title = "Teeter"), []);

  /** An error belongs to the screen on which it came. */
  function show(opened?: Opened): void {
    setError(undefined);
    setDialog(opened);
  }

  function begin(game: Game, work: () => Promise<void>): void {
    request(() => {
      setStarting(game);
      return work().finally(() => setStarting(undefined));
    });
  }

  return (
    <main class="home">
      <header>
        <img src="icon.svg" alt="" width="44" height="44" />
        <h1>Teeter</h1>
        <MuteButton />
        <LanguagePicker />
      </header>
      <Alert text={tooOld ? t("problem.old-browser") : undefined} />
      <ServerAway failure={error} />
      <Resume />
      <div class="games">
        {Object.values(GAMES).map((game) => (
          <GameCard
            key={game.name}
            game={game}
            disabled={tooOld}
            busy={starting === game}
            onStart={(work) => begin(game, work)}
            onOpen={(kind) => show({ kind, game })}
          />
        ))}
      </div>
      <Offline />
      <nav class="more" aria-label={t("home.more")}>
        {MORE.filter(([name]) => isOffered(name)).map(([name, icon]) => (
          <a key={name} href={`#/${name}`}>
            <Icon name={icon} />
            <strong>{t(`home.${name}`)}</strong>
            <small>{t(`home.${name}-about`)}</small>
          </a>
        ))}
      </nav>
      {isOffered("class") && <CodeForm />}
      <Resume finished />
      <Alert text={dialog ? undefined : error} />
      <OpenRecord request={request} onError={setError} />
      <Backup />
      {onDevice.value && <NeedsServer />}
      {dialog?.kind === "rules" && <RulesDialog game={dialog.game} onClose={() => show()} />}
      {dialog?.kind === "setup" && (
        <Setup
          game={dialog.game}
          error={error}
          busy={starting === dialog.game}
          onStart={() => begin(dialog.game, () => start(dialog.game, plans[dialog.game.name].value))}
          onClose={() => show()}
        />
      )}
    </main>
  );
}
