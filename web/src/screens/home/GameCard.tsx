import { onDevice } from "../../host/client";
import { noHands, prefersFlat } from "../../lib/prefs";
import { listOf, t } from "../../lib/texts";
import type { Game } from "../../table/game";
import {
  alone,
  fitted,
  optionsOf,
  plannedNames,
  plannedPeople,
  plans,
  setOptions,
  start,
  withGuests,
} from "../../table/plans";
import { Avatar } from "../../ui/Avatar";
import { Boxes } from "../../ui/Boxes";
import { Button, Icon, IconButton } from "../../ui/Icon";

const MOST_FACES = 3;

interface Props {
  game: Game;
  disabled: boolean;
  /** Whether a table for this game is being made. */
  busy: boolean;
  onStart: (work: () => Promise<void>) => void;
  onOpen: (dialog: "setup" | "rules") => void;
}

/** One game on the first screen, with each way to start it. */
export function GameCard({ game, disabled, busy, onStart, onOpen }: Props) {
  const plan = plans[game.name].value;
  const shown = fitted(game, plan);
  const faces = plannedPeople(shown).filter((person) => person !== undefined);
  const otherMode = game.otherMode?.(optionsOf(game, plan));

  async function playIn(mode: string): Promise<void> {
    await start(game, { ...plan, options: { ...plan.options, mode } });
    setOptions(game, { mode });
  }

  function playForHeight(): Promise<void> {
    prefersFlat.value = false;
    return start(game, alone(plan));
  }

  return (
    <section class="game" data-game={game.name} aria-labelledby={game.name}>
      <div class="art">
        <Boxes boxes={game.art} />
      </div>
      <div class="about">
        <h2 id={game.name}>{t(`game.${game.name}`)}</h2>
        <IconButton icon="book" label={t("rules")} onClick={() => onOpen("rules")} />
        <p>{t(`home.${game.name}`)}</p>
      </div>
      <div class="play">
        <button class="primary" disabled={disabled} aria-busy={busy} onClick={() => onStart(() => start(game, plan))}>
          {t("home.play", { game: t(`game.${game.name}`) })}
          <small>{busy ? t("table.opening") : listOf(plannedNames(shown))}</small>
        </button>
        <button aria-label={t("home.setup")} onClick={() => onOpen("setup")}>
          <span class="faces">
            {faces.slice(0, MOST_FACES).map(({ animal, colour }, index) => (
              <Avatar key={index} animal={animal} colour={colour} />
            ))}
            <Icon name="sliders" />
          </span>
          {t("setup.players")}
        </button>
      </div>
      <div class="ways">
        {game.name === "stacko" && !noHands.value && (
          <button disabled={disabled} onClick={() => onStart(playForHeight)}>
            {t("home.play-alone")}
          </button>
        )}
        {otherMode && (
          <button class="other-mode" disabled={disabled} onClick={() => onStart(() => playIn(otherMode))}>
            {t(`home.play-${otherMode}`)}
          </button>
        )}
        {!onDevice.value && (
          <Button
            icon="person"
            label={t("invite.title")}
            onClick={() => onStart(() => start(game, withGuests(plan)))}
          />
        )}
      </div>
    </section>
  );
}
