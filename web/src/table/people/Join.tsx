import { useState } from "preact/hooks";
import * as v from "valibot";
import { withRetry } from "../../host/client";
import { TableApi } from "../../host/tables";
import { NAME_LENGTH, type View } from "../../host/types";
import { randomId } from "../../lib/random";
import { stored } from "../../lib/storage";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { useRequest } from "../../ui/useRequest";
import { saveToken, tokenFor } from "../knownTables";

const NO_JOIN = { id: "", name: "", key: "" };
const ownName = stored("name", v.string(), "");
/** A join whose answer has not come. Asking again with its key, even after a reload, finds the same seat. */
const unanswered = stored("joining", v.object({ id: v.string(), name: v.string(), key: v.string() }), NO_JOIN);

export function unansweredJoin(id: string): string | undefined {
  return unanswered.peek().id === id ? unanswered.peek().name : undefined;
}

export async function join(id: string, name: string): Promise<void> {
  if (unanswered.peek().id !== id) unanswered.value = { id, name, key: randomId() };
  const { name: asked, key } = unanswered.peek();
  try {
    saveToken(id, (await withRetry(() => new TableApi(id, tokenFor(id)).join(asked, key))).token);
  } finally {
    unanswered.value = NO_JOIN;
  }
}

/** Takes an open seat, for a newcomer or for one more person at this device. */
export function JoinForm({ view, onJoined }: { view: View; onJoined?: () => void }) {
  const first = view.you.length === 0;
  const [name, setName] = useState(first ? ownName.peek() : "");
  const { request, error } = useRequest();
  const fallback = t("setup.player", { number: view.seats.findIndex((seat) => seat.open) + 1 });
  const label = t(first ? "join.name" : "join.another");

  function submit(event: Event): void {
    event.preventDefault();
    if (first) ownName.value = name.trim();
    request(() => join(view.id, name.trim() || fallback).then(onJoined));
  }

  return (
    <form class="join" onSubmit={submit}>
      <label for="join-name">{label}</label>
      <div class="field">
        <input
          id="join-name"
          type="text"
          value={name}
          placeholder={fallback}
          maxLength={NAME_LENGTH}
          autocomplete="off"
          onInput={(event) => setName(event.currentTarget.value)}
        />
        <button class={first ? "primary" : ""}>{t("join.sit")}</button>
      </div>
      <Alert text={error} />
    </form>
  );
}
