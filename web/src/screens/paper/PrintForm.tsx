/** The form for one printable file: its picture, its settings and its button. */
import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { explain, problemOf } from "../../host/client";
import type { Problem } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { CompileProgress } from "../../ui/CompileProgress";
import { Button } from "../../ui/Icon";
import { useLate } from "../../ui/useLate";
import { useRequest } from "../../ui/useRequest";

/** Makes a file and returns its name, or returns the reason why it cannot be made. */
export type MakeFile = () => Promise<string | { refused: string }>;

interface Props {
  /** Its texts are `print.NAME`, `print.NAME.about` and `print.NAME.get`. */
  name: string;
  picture: ComponentChildren;
  make: MakeFile;
  children?: ComponentChildren;
  /** A further way to get a file. */
  more?: (run: (make: MakeFile) => void) => JSX.Element;
}

/** The usual words for these problems speak of a game and its moves. */
function failureWords(problem: Problem): string {
  if (problem.reason === "offline") return t("print.offline");
  const broken = ["store-unavailable", "storage-failed", "device-stopped"].includes(problem.reason);
  return broken ? t("print.failed") : explain(problem);
}

export function PrintForm({ name, picture, make, children, more }: Props) {
  const { request, error, setError } = useRequest();
  const [status, setStatus] = useState("");
  const late = useLate(status === t("print.working"));
  const title = useId();

  function run(making: MakeFile): void {
    request(async () => {
      let said = "";
      setStatus(t("print.working"));
      try {
        const made = await making();
        if (typeof made === "string") said = t("print.done", { file: made });
        else setError(made.refused);
      } catch (failure) {
        setError(failureWords(problemOf(failure)));
      } finally {
        setStatus(said);
      }
    });
  }

  return (
    <form
      class="paper-thing"
      aria-labelledby={title}
      onSubmit={(event) => {
        event.preventDefault();
        run(make);
      }}
    >
      <div class="paper-picture" aria-hidden="true">
        {picture}
      </div>
      <div class="paper-body">
        <h2 id={title}>{t(`print.${name}`)}</h2>
        <p>{t(`print.${name}.about`)}</p>
        {children}
        <div class="paper-row">
          <Button icon="save" label={t(`print.${name}.get`)} class="primary" />
          {more?.(run)}
        </div>
        <p class="note" role="status">
          {late ? t("problem.late") : status}
        </p>
        {name === "plan" && status === t("print.working") && <CompileProgress game="angles" />}
        <Alert text={error} />
      </div>
    </form>
  );
}

interface FieldProps {
  value: string;
  onChange: (value: string) => void;
}

export function NumberField(props: FieldProps & { label: string; min: number; max: number; step?: "any" }) {
  const { label, onChange, ...rest } = props;
  return (
    <label class="paper-field">
      {label}
      <input type="number" required {...rest} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

export function SeedField({ value, onChange }: FieldProps) {
  const note = useId();
  return (
    <div>
      <label class="paper-field">
        {t("print.seed")}
        <input
          type="text"
          inputMode="numeric"
          pattern="\s*\d{0,18}\s*"
          value={value}
          aria-describedby={note}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </label>
      <p class="note" id={note}>
        {t("print.seed.note")}
      </p>
    </div>
  );
}

/** The seed as typed, or a new one that is short enough to copy from a sheet. */
export function seedOf(typed: string): string {
  return typed.trim() || String(1 + Math.floor(Math.random() * 999_999));
}
