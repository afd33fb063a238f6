import { useEffect, useState } from "preact/hooks";
import { GAMES } from "../../games/games";
import { isOffered, onDevice } from "../../host/client";
import { deviceSupported } from "../../host/device/transport";
import { listOf, t } from "../../lib/texts";
import type { Game, Options } from "../../table/game";
import { fitted, optionsOf, plannedName, plans, start, withGuests } from "../../table/plans";
import { RulesDialog } from "../../table/RulesDialog";
import { Alert } from "../../ui/Alert";
import { Boxes } from "../../ui/Boxes";
import { Button, Icon } from "../../ui/Icon";
import { NeedsServer } from "../../ui/NeedsServer";
import { ServerAway } from "../../ui/ServerAway";
import { LanguagePicker, MuteButton } from "../../ui/Settings";
import { useRequest } from "../../ui/useRequest";
import { Backup } from "./Backup";
import { CodeForm } from "./CodeForm";
import { Offline } from "./Offline";
import { OpenRecord } from "./OpenRecord";
import { Resume } from "./Resume";
import { Setup } from "./Setup";

const MORE = [
  ["learn", "compass"],
  ["puzzles", "star"],
  ["teach", "board"],
  ["print", "print"],
] as const;

export function Home() {
  const [dialog, setDialog] = useState<{ kind: "setup" | "rules"; game: Game }>();
  const { request, error, setError } = useRequest();
  const tooOld = onDevice.value && !deviceSupported;
  const close = (): void => setDialog(undefined);
  useEffect(() => void (document.title = "Teeter"), []);

  const play = (game: Game, options?: Options): void => {
    const plan = plans[game.name].value;
    request(() => start(game, { ...plan, options: { ...plan.options, ...options } }));
  };
  const otherModeButton = (game: Game) => {
    const mode = game.otherMode?.(optionsOf(game, plans[game.name].value));
    return mode ? (
      <button class="other-mode" disabled={tooOld} onClick={() => play(game, { mode })}>
        {t(`home.play-${mode}`)}
      </button>
    ) : null;
  };

  return (
    <main class="home">
      <header>
        <img src="icon.svg" alt="" width="44" height="44" />
        <h1>Teeter</h1>
        <MuteButton />
        <LanguagePicker />
      </header>
      <p class="tagline">{t("home.tagline")}</p>
      <Alert text={tooOld ? t("problem.old-browser") : undefined} />
      <ServerAway failure={error} />
      <div class="games">
        {Object.values(GAMES).map((game) => (
          <section key={game.name} class="game" data-game={game.name} aria-labelledby={game.name}>
            <div class="art">
              <Boxes boxes={game.art} />
            </div>
            <div class="about">
              <h2 id={game.name}>{t(`game.${game.name}`)}</h2>
              <p>{t(`home.${game.name}`)}</p>
            </div>
            <div class="actions">
              <button class="primary" disabled={tooOld} onClick={() => play(game)}>
                {t("home.play", { game: t(`game.${game.name}`) })}
                <small>{listOf(fitted(game, plans[game.name].value).seats.map(plannedName))}</small>
              </button>
              {otherModeButton(game)}
              <div class="small">
                <Button icon="sliders" label={t("home.setup")} onClick={() => setDialog({ kind: "setup", game })} />
                {!onDevice.value && (
                  <Button
                    icon="person"
                    label={t("invite.title")}
                    onClick={() => request(() => start(game, withGuests(plans[game.name].value)))}
                  />
                )}
                <Button icon="book" label={t("rules")} onClick={() => setDialog({ kind: "rules", game })} />
              </div>
            </div>
          </section>
        ))}
      </div>
      <nav class="more" aria-label={t("home.more")}>
        {MORE.filter(([name]) => isOffered(name)).map(([name, icon]) => (
          <a key={name} href={`#/${name}`}>
            <Icon name={icon} />
            <strong>{t(`home.${name}`)}</strong>
            <small>{t(`home.${name}-about`)}</small>
          </a>
        ))}
      </nav>
      {!onDevice.value && <CodeForm />}
      <Resume />
      <Alert text={dialog ? undefined : error} />
      <OpenRecord request={request} onError={setError} />
      <Backup />
      <Offline />
      {onDevice.value && <NeedsServer />}
      {dialog?.kind === "rules" && <RulesDialog game={dialog.game} onClose={close} />}
      {dialog?.kind === "setup" && (
        <Setup game={dialog.game} error={error} onStart={() => play(dialog.game)} onClose={close} />
      )}
    </main>
  );
}
