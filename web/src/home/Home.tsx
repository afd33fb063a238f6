import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { GameName } from "../api/types";
import { GAMES } from "../app/games";
import { flat } from "../app/prefs";
import { listOf, t } from "../app/texts";
import { CodeForm } from "../together/CodeForm";
import { Alert } from "../ui/Alert";
import { Boxes } from "../ui/Boxes";
import { Icon } from "../ui/Icon";
import { RulesDialog } from "../ui/RulesDialog";
import { LanguagePicker, MuteButton } from "../ui/Settings";
import { useAttempt } from "../ui/useAttempt";
import { ART } from "./art";
import { OpenRecord } from "./OpenRecord";
import { fitted, optionsOf, plannedName, plans, start, withGuests } from "./plans";
import { Resume } from "./Resume";
import { Setup } from "./Setup";

const MORE = [
  ["learn", "compass"],
  ["puzzles", "star"],
  ["teach", "board"],
  ["print", "print"],
] as const;

export function Home(): JSX.Element {
  const [dialog, setDialog] = useState<{ kind: "setup" | "rules"; game: GameName }>();
  const { attempt, error, setError } = useAttempt();
  const close = (): void => setDialog(undefined);
  useEffect(() => void (document.title = "Teeter"), []);

  const play = (game: GameName, options?: Record<string, string>): void => {
    const plan = plans[game].value;
    attempt(() => start(game, { ...plan, options: { ...plan.options, ...options } }));
  };
  const otherMode = optionsOf("stacko", plans.stacko.value).mode === "hands" ? "steady" : "hands";

  return (
    <main class="home">
      <header>
        <img src="icon.svg" alt="" width="44" height="44" />
        <h1>Teeter</h1>
        <MuteButton />
        <LanguagePicker />
      </header>
      <p class="tagline">{t("home.tagline")}</p>
      <div class="games">
        {(Object.keys(GAMES) as GameName[]).map((game) => (
          <section key={game} class="game" data-game={game} aria-labelledby={game}>
            <div class="art">
              <Boxes boxes={ART[game]} />
            </div>
            <div class="about">
              <h2 id={game}>{t(`game.${game}`)}</h2>
              <p>{t(`home.${game}`)}</p>
            </div>
            <div class="actions">
              <button class="primary" onClick={() => play(game)}>
                {t("home.play", { game: t(`game.${game}`) })}
                <small>{listOf(fitted(game, plans[game].value).seats.map(plannedName))}</small>
              </button>
              {game === "stacko" && !flat.value && (
                <button class="other-mode" onClick={() => play(game, { mode: otherMode })}>
                  {t(`home.play-${otherMode}`)}
                </button>
              )}
              <button onClick={() => setDialog({ kind: "setup", game })}>
                <Icon name="sliders" /> {t("home.setup")}
              </button>
              <button onClick={() => attempt(() => start(game, withGuests(plans[game].value)))}>
                <Icon name="person" /> {t("invite.title")}
              </button>
              <button onClick={() => setDialog({ kind: "rules", game })}>
                <Icon name="book" /> {t("rules")}
              </button>
            </div>
          </section>
        ))}
      </div>
      <nav class="more" aria-label={t("home.more")}>
        {MORE.map(([name, icon]) => (
          <a key={name} href={`#/${name}`}>
            <Icon name={icon} />
            <strong>{t(`home.${name}`)}</strong>
            <small>{t(`home.${name}-about`)}</small>
          </a>
        ))}
      </nav>
      <CodeForm />
      <Resume />
      <Alert text={dialog ? undefined : error} />
      <OpenRecord attempt={attempt} onError={setError} />
      {dialog?.kind === "rules" && <RulesDialog game={dialog.game} onClose={close} />}
      {dialog?.kind === "setup" && (
        <Setup game={dialog.game} error={error} onStart={() => play(dialog.game)} onClose={close} />
      )}
    </main>
  );
}
