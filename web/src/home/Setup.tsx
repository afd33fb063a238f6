import type { JSX } from "preact";
import { NAME_LENGTH, type GameName } from "../api/types";
import { GAMES } from "../app/games";
import { anglesStyle } from "../app/prefs";
import { t } from "../app/texts";
import { Alert } from "../ui/Alert";
import { Choice } from "../ui/Choice";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import {
  fitted,
  isApart,
  KINDS,
  leastSeats,
  optionsOf,
  plannedName,
  plans,
  type Plan,
  type PlannedSeat,
} from "./plans";

const CLOCKS = ["off", "30", "60", "180"];

interface OptionProps<T> {
  name: string;
  values: T[];
  value: T;
  onChange: (value: T) => void;
}

export function Option<T extends string>({ name, values, value, onChange }: OptionProps<T>): JSX.Element {
  const choices = values.map((each) => ({ value: each, label: t(`option.${name}.${each}`) }));
  const note = t(`option.${name}.${value}.note`);
  return <Choice label={t(`option.${name}`)} value={value} choices={choices} note={note} onChange={onChange} />;
}

export function AnglesStyle(): JSX.Element {
  const choose = (style: "guided" | "book"): void => void (anglesStyle.value = style);
  return <Option name="style" values={["guided", "book"]} value={anglesStyle.value} onChange={choose} />;
}

function Players({ game }: { game: GameName }): JSX.Element {
  const plan = fitted(game, plans[game].value);
  const options = optionsOf(game, plan);
  const [least, most] = [leastSeats(options), GAMES[game].mostSeats];
  const change = (part: Partial<Plan>): void => void (plans[game].value = { ...plan, ...part });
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
            {KINDS.map((kind) => (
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
      <button
        type="button"
        aria-disabled={plan.seats.length >= most}
        onClick={() => plan.seats.length < most && change({ seats: [...plan.seats, { name: "", kind: "person" }] })}
      >
        <Icon name="plus" /> {t("setup.add")}
      </button>
      {plan.seats.length > 1 && (
        <label class="switch">
          {t(`setup.first.${game}`)}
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
  game: GameName;
  error: string | undefined;
  onStart: () => void;
  onClose: () => void;
}

export function Setup({ game, error, onStart, onClose }: Props): JSX.Element {
  const plan = plans[game].value;
  const options = optionsOf(game, plan);
  const offered = {
    ...GAMES[game].options,
    ...(options.match === "off" && { levels: ["15", "18"] }),
    clock: CLOCKS,
    ...(isApart(plan) && { hints: ["off", "on"] }),
  };
  return (
    <Dialog title={t(`game.${game}`)} onClose={onClose}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          onStart();
        }}
      >
        <Players game={game} />
        {game === "angles" && <AnglesStyle />}
        {Object.entries(offered).map(([name, values]) => (
          <Option
            key={name}
            name={name}
            values={values}
            value={options[name] ?? values[0] ?? ""}
            onChange={(value) => (plans[game].value = { ...plan, options: { ...plan.options, [name]: value } })}
          />
        ))}
        <div class="start">
          <Alert text={error} />
          <button class="primary">{t("setup.start")}</button>
        </div>
      </form>
    </Dialog>
  );
}
