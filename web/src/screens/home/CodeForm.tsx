import { useState } from "preact/hooks";
import { findClass } from "../../host/pupils";
import { findTable } from "../../host/tables";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { useRequest } from "../../ui/useRequest";

/** A class's code is one character longer than a table's. */
const CLASS_CODE_LENGTH = 7;

async function placeOf(typed: string): Promise<string> {
  const code = typed.replace(/[^\p{L}\d]/gu, "");
  return code.length === CLASS_CODE_LENGTH ? `#/class/${await findClass(code)}` : `#/table/${await findTable(code)}`;
}

export function CodeForm() {
  const [code, setCode] = useState("");
  const { request, error } = useRequest();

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
