import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { persist, TableApi } from "../api/client";
import { NAME_LENGTH, type View } from "../api/types";
import { randomId } from "../app/random";
import { stored } from "../app/storage";
import { keepToken, tokenFor } from "../app/tables";
import { t } from "../app/texts";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/useAttempt";

const ownName = stored("name", "");
/** A join whose answer has not come. Asking again with its key, even after a reload, finds the same seat. */
const unanswered = stored("joining", { id: "", name: "", key: "" });

export function unansweredJoin(id: string): string | undefined {
  return unanswered.peek().id === id ? unanswered.peek().name : undefined;
}

export async function join(id: string, name: string): Promise<void> {
  if (unanswered.peek().id !== id) unanswered.value = { id, name, key: randomId() };
  const { name: asked, key } = unanswered.peek();
  try {
    keepToken(id, (await persist(() => new TableApi(id, tokenFor(id)).join(asked, key))).token);
  } finally {
    unanswered.value = { id: "", name: "", key: "" };
  }
}

/** Takes an open seat, for a newcomer or for one more person at this device. */
export function JoinForm({ view, onJoined }: { view: View; onJoined?: () => void }): JSX.Element {
  const first = view.you.length === 0;
  const [name, setName] = useState(first ? ownName.peek() : "");
  const { attempt, error } = useAttempt();
  const fallback = t("setup.player", { number: view.seats.findIndex((seat) => seat.open) + 1 });
  const label = t(first ? "join.name" : "join.another");

  function submit(event: Event): void {
    event.preventDefault();
    if (first) ownName.value = name.trim();
    attempt(() => join(view.id, name.trim() || fallback).then(onJoined));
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
