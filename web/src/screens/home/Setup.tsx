import { noHands, prefersFlat } from "../../lib/prefs";
import { t } from "../../lib/texts";
import type { Game } from "../../table/game";
import { fitted, isApart, needs3d, optionsOf, plannedNames, plans, setOptions } from "../../table/plans";
import { Alert } from "../../ui/Alert";
import { OptionChoice } from "../../ui/Choice";
import { DeviceProgress } from "../../ui/DeviceProgress";
import { Dialog } from "../../ui/Dialog";
import { Players } from "./Players";

const CLOCKS = ["off", "30", "60", "180"];

/** A value that needs 3D leaves the flat view when it is chosen. A browser that cannot play it is not offered it. */
function Option({ game, name, values, value }: { game: Game; name: string; values: string[]; value: string }) {
  const in3d = values.filter((each) => needs3d(game, { [name]: each }));

  function choose(chosen: string): void {
    setOptions(game, { [name]: chosen });
    if (in3d.includes(chosen)) prefersFlat.value = false;
  }

  const offered = noHands.value ? values.filter((each) => !in3d.includes(each)) : values;
  return (
    <div>
      <OptionChoice name={name} values={offered} value={value} onChange={choose} />
      {in3d.map((each) => (
        <p key={each} class="note">
          {t(`setup.${noHands.value ?? "leaves-flat"}`, { choice: t(`option.${name}.${each}`) })}
        </p>
      ))}
    </div>
  );
}

function More({ game }: { game: Game }) {
  const plan = fitted(game, plans[game.name].value);
  const options = optionsOf(game, plan);
  const offered = {
    ...game.options,
    ...game.extraOptions?.(options),
    clock: CLOCKS,
    ...(isApart(plan) && { hints: ["off", "on"] }),
  };
  return (
    <details class="folded">
      <summary>{t("setup.more")}</summary>
      <div>
        {Object.entries(offered).map(([name, values]) => (
          <Option key={name} game={game} name={name} values={values} value={options[name] ?? values[0] ?? ""} />
        ))}
        {game.Preferences && <game.Preferences />}
        {plan.seats.length > 1 && (
          <label class="switch">
            {t(`setup.first.${game.name}`)}
            <select
              value={plan.first}
              onChange={(event) => (plans[game.name].value = { ...plan, first: Number(event.currentTarget.value) })}
            >
              {plannedNames(plan).map((name, index) => (
                <option key={index} value={index}>
                  {name}
                </option>
              ))}
            </select>
          </label>
        )}
      </div>
    </details>
  );
}

interface Props {
  game: Game;
  error: string | undefined;
  busy: boolean;
  onStart: () => void;
  onClose: () => void;
}

export function Setup({ game, error, busy, onStart, onClose }: Props) {
  return (
    <Dialog title={t("setup.title", { game: t(`game.${game.name}`) })} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onStart();
        }}
      >
        <Players game={game} />
        <More game={game} />
        <div class="start">
          <Alert text={error} />
          <DeviceProgress />
          <button class="primary" aria-busy={busy}>
            {t(busy ? "table.opening" : "setup.start")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
