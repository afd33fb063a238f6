import { NAME_LENGTH } from "../../host/types";
import { t } from "../../lib/texts";
import type { Game } from "../../table/game";
import {
  fitted,
  isApart,
  kindsFor,
  optionsOf,
  plannedName,
  plans,
  type Plan,
  type PlannedSeat,
} from "../../table/plans";
import { Alert } from "../../ui/Alert";
import { OptionChoice } from "../../ui/Choice";
import { DeviceProgress } from "../../ui/DeviceProgress";
import { Dialog } from "../../ui/Dialog";
import { Button, IconButton } from "../../ui/Icon";

const CLOCKS = ["off", "30", "60", "180"];

function Players({ game }: { game: Game }) {
  const plan = fitted(game, plans[game.name].value);
  const options = optionsOf(game, plan);
  const [least, most] = [game.leastSeats(options), game.mostSeats];
  const change = (part: Partial<Plan>): void => void (plans[game.name].value = { ...plan, ...part });
  const edit = (index: number, part: Partial<PlannedSeat>): void =>
    change({ seats: plan.seats.map((seat, i) => (i === index ? { ...seat, ...part } : seat)) });
  const remove = (index: number): void =>
    change({ seats: plan.seats.toSpliced(index, 1), first: Math.max(plan.first - Number(index <= plan.first), 0) });

  return (
    <fieldset class="players">
      <legend>{t("setup.players")}</legend>
      {plan.seats.map((seat, index) => (
        <div key={index}>
          <input
            type="text"
            aria-label={t("setup.name", { number: index + 1 })}
            placeholder={plannedName({ ...seat, name: "" }, index)}
            value={seat.kind === "person" ? seat.name : ""}
            disabled={seat.kind !== "person"}
            maxLength={NAME_LENGTH}
            autocomplete="off"
            onInput={(event) => edit(index, { name: event.currentTarget.value })}
          />
          <select
            aria-label={t("setup.kind", { number: index + 1 })}
            value={seat.kind}
            onChange={(event) => edit(index, { kind: event.currentTarget.value as PlannedSeat["kind"] })}
          >
            {kindsFor(options).map((kind) => (
              <option key={kind} value={kind}>
                {t(kind === "person" || kind === "open" ? `setup.${kind}` : `bot.${kind}`)}
              </option>
            ))}
          </select>
          <IconButton
            icon="close"
            label={t("setup.remove", { number: index + 1 })}
            disabled={plan.seats.length <= least}
            onClick={() => remove(index)}
          />
        </div>
      ))}
      <Button
        icon="plus"
        label={t("setup.add")}
        type="button"
        aria-disabled={plan.seats.length >= most}
        onClick={() => plan.seats.length < most && change({ seats: [...plan.seats, { name: "", kind: "person" }] })}
      />
      {plan.seats.length > 1 && (
        <label class="switch">
          {t(`setup.first.${game.name}`)}
          <select value={plan.first} onChange={(event) => change({ first: Number(event.currentTarget.value) })}>
            {plan.seats.map((seat, index) => (
              <option key={index} value={index}>
                {plannedName(seat, index)}
              </option>
            ))}
          </select>
        </label>
      )}
    </fieldset>
  );
}

interface Props {
  game: Game;
  error: string | undefined;
  onStart: () => void;
  onClose: () => void;
}

export function Setup({ game, error, onStart, onClose }: Props) {
  const plan = plans[game.name].value;
  const options = optionsOf(game, plan);
  const offered = {
    ...game.options,
    ...game.extraOptions?.(options),
    clock: CLOCKS,
    ...(isApart(fitted(game, plan)) && { hints: ["off", "on"] }),
  };
  return (
    <Dialog title={t(`game.${game.name}`)} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onStart();
        }}
      >
        <Players game={game} />
        {game.Preferences && <game.Preferences />}
        {Object.entries(offered).map(([name, values]) => (
          <OptionChoice
            key={name}
            name={name}
            values={values}
            value={options[name] ?? values[0] ?? ""}
            onChange={(value) => (plans[game.name].value = { ...plan, options: { ...plan.options, [name]: value } })}
          />
        ))}
        <div class="start">
          <Alert text={error} />
          <DeviceProgress />
          <button class="primary">{t("setup.start")}</button>
        </div>
      </form>
    </Dialog>
  );
}
