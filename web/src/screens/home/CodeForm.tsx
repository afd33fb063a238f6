import { useState } from "preact/hooks";
import { CARD_CODE_LENGTH, CLASS_CODE_LENGTH, findClass, tidyCode } from "../../host/pupils";
import { settings } from "../../host/settings";
import { findTable } from "../../host/tables";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { useRequest } from "../../ui/useRequest";

async function placeOf(typed: string): Promise<string> {
  const code = tidyCode(typed);
  // With no server, only a card has a code.
  if (code.length === CARD_CODE_LENGTH || !settings.server) return `#/class/card/${encodeURIComponent(code)}`;
  return code.length === CLASS_CODE_LENGTH ? `#/class/${await findClass(code)}` : `#/table/${await findTable(code)}`;
}

export function CodeForm() {
  const [code, setCode] = useState("");
  const { request, error } = useRequest();
  const label = t(settings.server ? "join.code" : "join.card");

  function submit(event: Event): void {
    event.preventDefault();
    request(async () => (location.hash = await placeOf(code)));
  }

  return (
    <form class="join code-form" onSubmit={submit}>
      <div class="field">
        <input
          type="text"
          required
          aria-label={label}
          placeholder={label}
          value={code}
          maxLength={24}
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
