import { useState } from "preact/hooks";
import * as v from "valibot";
import { withRetry } from "../../host/client";
import { TableApi } from "../../host/tables";
import type { View } from "../../host/types";
import type { PlayerColour } from "../../lib/looks";
import { randomId } from "../../lib/random";
import { stored } from "../../lib/storage";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Toggle } from "../../ui/Settings";
import { useRequest } from "../../ui/useRequest";
import { saveToken, tokenFor } from "../knownTables";
import { hasHelpingHand } from "../plans";
import { changePerson, COLOUR_NAMES, hasChosen, people, Person, personAt, personIn, placeOf } from "../players";
import { PersonEditor } from "./PersonEditor";

const Joining = v.object({ ...v.partial(Person).entries, id: v.string(), name: v.string(), key: v.string() });
const NO_JOIN = { id: "", name: "", key: "" };
/** A join whose answer has not come. Asking again with its key, even after a reload, finds the same seat. */
const unanswered = stored("joining", Joining, NO_JOIN);

/** Sends the join that is waiting for this table, if one is. */
export async function finishJoining(table: string): Promise<void> {
  const { id, ...request } = unanswered.peek();
  if (id !== table) return;
  try {
    saveToken(id, (await withRetry(() => new TableApi(id, tokenFor(id)).join(request))).token);
  } finally {
    unanswered.value = NO_JOIN;
  }
}

export function coloursTaken({ seats, players }: View): PlayerColour[] {
  return players.filter((_, seat) => !seats[seat]?.open).map(({ colour }) => colour);
}

/** Takes an open seat, for a newcomer or for one more person at this device. */
export function JoinForm({ view, onJoined }: { view: View; onJoined?: () => void }) {
  const seated = view.you.map((own) => placeOf(personIn(view, own)));
  const [place] = useState(people.value.findIndex((_, index) => !seated.includes(index)));
  const [changes, setChanges] = useState<Partial<Person>>({});
  const { request, error } = useRequest();
  const seat = view.seats.findIndex(({ open }) => open);
  const taken = coloursTaken(view);
  const wanted = { ...personAt(place), ...changes };
  const colour = [wanted.colour, ...COLOUR_NAMES].find((each) => !taken.includes(each)) ?? wanted.colour;
  // Someone who has never picked an animal starts with one that nobody at the table has.
  const animal = changes.animal ?? (hasChosen.value ? wanted.animal : view.players[seat]?.animal) ?? wanted.animal;
  const person = { ...wanted, animal, colour };
  const fallback = t("setup.player", { number: seat + 1 });
  const helps = hasHelpingHand(view.options);
  const change = (part: Partial<Person>): void => setChanges({ ...changes, ...part });

  function submit(event: Event): void {
    event.preventDefault();
    request(async () => {
      const name = person.name.trim();
      if (unanswered.peek().id !== view.id)
        unanswered.value = {
          ...person,
          name: name || fallback,
          help: helps && person.help,
          id: view.id,
          key: randomId(),
        };
      await finishJoining(view.id);
      changePerson(place, { ...changes, animal, name });
      onJoined?.();
    });
  }

  return (
    <form class="join" onSubmit={submit}>
      <div class="person">
        <PersonEditor
          person={person}
          label={t(view.you.length ? "join.their-name" : "join.name")}
          placeholder={view.you.length ? fallback : t("join.name")}
          taken={taken}
          open
          onChange={change}
        />
      </div>
      {helps && <Toggle label={t("help.title")} on={person.help} onChange={() => change({ help: !person.help })} />}
      <div class="start">
        <Alert text={error} />
        <button class="primary">{t("join.sit")}</button>
      </div>
    </form>
  );
}
