import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { call, findTable } from "../api/client";
import { t } from "../app/texts";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/useAttempt";
import "./together.css";

/** A class's code is one longer than a table's. */
const CLASS_CODE_LENGTH = 7;

async function placeOf(typed: string): Promise<string> {
  const code = typed.replace(/[^\p{L}\d]/gu, "");
  if (code.length !== CLASS_CODE_LENGTH) return `#/table/${await findTable(code)}`;
  return `#/class/${(await call<{ id: string }>(`class-codes/${encodeURIComponent(code)}`)).id}`;
}

export function CodeForm(): JSX.Element {
  const [code, setCode] = useState("");
  const { attempt, error } = useAttempt();

  function submit(event: Event): void {
    event.preventDefault();
    attempt(async () => (location.hash = await placeOf(code)));
  }

  return (
    <form class="join code-form" onSubmit={submit}>
      <div class="field">
        <input
          type="text"
          required
          aria-label={t("join.code")}
          placeholder={t("join.code")}
          value={code}
          maxLength={14}
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
        <button>{t("join.go")}</button>
      </div>
      <Alert text={error} />
    </form>
  );
}
