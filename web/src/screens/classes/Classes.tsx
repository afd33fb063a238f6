/** The teacher's first screen: her classes, a new one, and the materials. */
import { signal } from "@preact/signals";
import { useState } from "preact/hooks";
import { createClass } from "../../host/teaching";
import { language, t, type Language } from "../../lib/texts";
import { Button, Icon } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { LanguageSelect } from "../../ui/Settings";
import { OpenClassFile } from "./FileButtons";
import { LONGEST_NAME } from "./names";
import { namesDraft, NamesForm } from "./NamesForm";
import { saveClass, taught } from "./taught";
import { titleOf } from "./words";

const MATERIALS = [
  ["guide", "bulb"],
  ["unit", "book"],
  ["board", "board"],
] as const;

const blank = () => ({ name: signal(""), spoken: signal<Language>(), names: namesDraft() });
/** The class that is being made. It is still here after a look at the guide. */
let draft = blank();

export function Classes() {
  const [adding, setAdding] = useState(Boolean(draft.name.peek() || draft.names.text.peek()));
  const creating = adding || !taught.value.length;
  return (
    <Section title={t("class.teach")}>
      <p>
        {t("teach.intro")} {t("class.practice")}
      </p>
      <nav class="teach-tiles">
        {MATERIALS.map(([name, icon]) => (
          <a key={name} class="button" href={`#/teach/${name}`}>
            <Icon name={icon} /> {t(`${name}.title`)}
          </a>
        ))}
      </nav>
      <section class="class-card">
        <h2>{t("class.yours")}</h2>
        {!taught.value.length && <p class="note">{t("teach.no-classes")}</p>}
        {taught.value.map((mine) => (
          <a key={mine.id} class="button teach-class" href={`#/teach/${mine.id}`}>
            <strong>{titleOf(mine)}</strong>
            <Icon name="next" />
          </a>
        ))}
        <div class="class-bar">
          {!creating && <Button class="primary" icon="plus" label={t("class.new")} onClick={() => setAdding(true)} />}
          <OpenClassFile />
        </div>
      </section>
      {creating && <NewClass />}
    </Section>
  );
}

function NewClass() {
  const [name, spoken] = [draft.name.value, draft.spoken.value];

  async function create(names: string[]): Promise<void> {
    const made = await createClass(spoken ?? language.value, names.length);
    saveClass({ ...made, name: name.trim(), labels: Object.fromEntries(names.map((each, at) => [at + 1, each])) });
    draft = blank();
    location.hash = `#/teach/${made.id}`;
  }

  return (
    <section class="class-card">
      <h2>{t("class.new")}</h2>
      <NamesForm draft={draft.names} taken={[]} submit={t("class.create")} onSubmit={create}>
        <div class="teach-columns">
          <label class="teach-field">
            {t("teach.name")}
            <input
              type="text"
              maxLength={LONGEST_NAME}
              value={name}
              onInput={(event) => (draft.name.value = event.currentTarget.value)}
            />
          </label>
          <label class="teach-field">
            {t("class.language")}
            <LanguageSelect value={spoken ?? language.value} onChange={(to) => (draft.spoken.value = to)} />
          </label>
        </div>
      </NamesForm>
    </section>
  );
}
