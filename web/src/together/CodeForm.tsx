import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { findTable } from "../api/client";
import { t } from "../app/texts";
import { Alert } from "../ui/Alert";
import { useAttempt } from "../ui/useAttempt";
import "./together.css";

export function CodeForm(): JSX.Element {
  const [code, setCode] = useState("");
  const { attempt, error } = useAttempt();

  function submit(event: Event): void {
    event.preventDefault();
    attempt(async () => (location.hash = `#/table/${await findTable(code)}`));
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
          maxLength={12}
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
