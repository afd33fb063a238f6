/** A box to paste names into, and the list that was found in them, to correct before it is used. */
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Button, IconButton } from "../../ui/Icon";
import { Toggle } from "../../ui/Settings";
import { useRequest } from "../../ui/useRequest";
import { findNames, LONGEST_NAME, toldApart, type FoundNames } from "./names";
import { teacherWords } from "./words";

const PUPILS_IN_A_CLASS = 60;
const LONGEST_PASTE = 20_000;

/** What has been typed and corrected so far. The form's owner keeps it, so that it can outlive the form. */
export function namesDraft() {
  return { text: signal(""), found: signal(findNames("")) };
}

interface Props {
  draft: ReturnType<typeof namesDraft>;
  /** The name of each pupil who is in the class already. */
  taken: string[];
  submit: string;
  onSubmit: (names: string[]) => Promise<void>;
  /** Fields that come before the names. */
  children?: ComponentChildren;
}

export function NamesForm({ draft, taken, submit, onSubmit, children }: Props) {
  const [text, found] = [draft.text.value, draft.found.value];
  const setFound = (to: FoundNames): void => void (draft.found.value = to);
  const { request, error, setError } = useRequest(teacherWords);
  const { names, skipped, onePerLine } = found;
  const room = PUPILS_IN_A_CLASS - taken.length;
  const kept = names.map((name) => name.trim()).filter(Boolean);
  const apart = toldApart(kept, taken);
  const namesakes = apart.filter((name, index) => name !== kept[index]);
  const without = (list: string[], index: number): string[] => list.filter((_, other) => other !== index);

  function read(pasted: string, joined?: boolean): void {
    draft.text.value = pasted;
    setError(pasted.length > LONGEST_PASTE ? t("teach.names.too-long") : undefined);
    setFound(findNames(pasted.length > LONGEST_PASTE ? "" : pasted, joined));
  }

  function send(event: Event): void {
    event.preventDefault();
    if (!kept.length) setError(t("teach.names.none"));
    else if (kept.length > room) setError(t("teach.names.too-many", { limit: PUPILS_IN_A_CLASS, room }));
    else request(() => onSubmit(apart));
  }

  return (
    <form class="teach-stack" onSubmit={send}>
      {children}
      <label class="teach-field">
        {t("teach.names")}
        <textarea rows={5} spellcheck={false} value={text} onInput={(event) => read(event.currentTarget.value)} />
      </label>
      <p class="note">{t("teach.names.how")}</p>
      {onePerLine !== null && (
        <Toggle label={t("teach.names.one-per-line")} on={onePerLine} onChange={() => read(text, !onePerLine)} />
      )}
      {names.length > 0 && <h3 aria-live="polite">{t("teach.names.found", { count: kept.length })}</h3>}
      <ol class="teach-names">
        {names.map((name, index) => (
          <li key={index}>
            <input
              type="text"
              aria-label={t("teach.names.number", { number: index + 1 })}
              maxLength={LONGEST_NAME}
              value={name}
              onInput={({ currentTarget: { value } }) =>
                setFound({ ...found, names: names.map((old, other) => (other === index ? value : old)) })
              }
            />
            <IconButton
              icon="close"
              label={t("teach.names.drop", { name })}
              onClick={() => setFound({ ...found, names: without(names, index) })}
            />
          </li>
        ))}
      </ol>
      {namesakes.length > 0 && (
        <p class="class-warning">{t("teach.names.namesakes", { names: namesakes.join(", ") })}</p>
      )}
      {skipped.length > 0 && (
        <div class="class-bar">
          <p class="note">{t("teach.names.skipped")}</p>
          {skipped.map((line, index) => (
            <Button
              key={index}
              type="button"
              icon="plus"
              label={line.slice(0, LONGEST_NAME)}
              onClick={() =>
                setFound({ ...found, names: [...names, line.slice(0, LONGEST_NAME)], skipped: without(skipped, index) })
              }
            />
          ))}
        </div>
      )}
      <Alert text={error} />
      <button class="primary">{submit}</button>
    </form>
  );
}
