import { t } from "../../lib/texts";
import type { Game } from "../../table/game";
import { PersonEditor } from "../../table/people/PersonEditor";
import {
  botColour,
  fitted,
  hasHelpingHand,
  kindsFor,
  optionsOf,
  placeInPlan,
  plannedPeople,
  plans,
  type PlannedSeat,
} from "../../table/plans";
import { changePerson, movePerson, type Person } from "../../table/players";
import { Avatar } from "../../ui/Avatar";
import { Button, Icon, IconButton } from "../../ui/Icon";
import { Toggle } from "../../ui/Settings";

/** Who plays: a row for each seat of the game's plan. */
export function Players({ game }: { game: Game }) {
  const plan = fitted(game, plans[game.name].value);
  const options = optionsOf(game, plan);
  const people = plannedPeople(plan);
  const taken = people.flatMap((person) => (person ? [person.colour] : []));
  const helps = hasHelpingHand(options);

  /** Any names that the plan itself holds pass to the device's people. */
  function save(kinds: PlannedSeat["kind"][], first = plan.first): void {
    plan.seats.forEach(({ name }, seat) => name && people[seat] && changePerson(placeInPlan(plan, seat), { name }));
    plans[game.name].value = { ...plan, first, seats: kinds.map((kind) => ({ name: "", kind })) };
  }
  const kinds = plan.seats.map(({ kind }) => kind);

  function edit(seat: number, change: Partial<Person>): void {
    save(kinds);
    changePerson(placeInPlan(plan, seat), change);
  }

  /** With no `kind`, the seat is removed. Everyone in the other seats stays who they are. */
  function reseat(seat: number, kind?: PlannedSeat["kind"]): void {
    const others = kinds.filter((_, index) => index !== seat);
    if (kind) save(kinds.map((each, index) => (index === seat ? kind : each)));
    else save(others, Math.max(plan.first - Number(seat <= plan.first), 0));
    if (people[seat]) movePerson(placeInPlan(plan, seat), taken.length - 1);
    else if (kind === "person") movePerson(taken.length, placeInPlan(plan, seat));
  }

  return (
    <div class="players">
      {kinds.map((kind, seat) => {
        const [person, number] = [people[seat], seat + 1];
        return (
          <div key={seat} class="person" role="group" aria-label={t("setup.player", { number })}>
            {person ? (
              <PersonEditor
                person={person}
                label={t("setup.name", { number })}
                placeholder={t("setup.player", { number })}
                taken={taken}
                onChange={(change) => edit(seat, change)}
              />
            ) : kind === "open" ? (
              <Icon name="person" />
            ) : (
              <Avatar animal="fox" colour={botColour(plan, seat)} bot />
            )}
            <div class="kind">
              <select
                aria-label={t("setup.kind", { number })}
                value={kind}
                onChange={(event) => reseat(seat, event.currentTarget.value as PlannedSeat["kind"])}
              >
                {kindsFor(options).map((each) => (
                  <option key={each} value={each}>
                    {t(each === "person" || each === "open" ? `setup.${each}` : `bot.${each}`)}
                  </option>
                ))}
              </select>
              {person && helps && (
                <Toggle label={t("help.title")} on={person.help} onChange={() => edit(seat, { help: !person.help })} />
              )}
            </div>
            <IconButton
              icon="close"
              label={t("setup.remove", { number })}
              disabled={kinds.length <= game.leastSeats(options)}
              onClick={() => reseat(seat)}
            />
          </div>
        );
      })}
      {helps && people.some((person) => person?.help) && <p class="note">{t("help.note")}</p>}
      <Button
        icon="plus"
        label={t("setup.add")}
        type="button"
        aria-disabled={kinds.length >= game.mostSeats}
        onClick={() => kinds.length < game.mostSeats && save([...kinds, "person"])}
      />
    </div>
  );
}
