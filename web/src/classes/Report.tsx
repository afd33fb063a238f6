/** The teacher's private screen, which is also the page that prints. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { dated, saveFile } from "../app/saving";
import { languageTag, listOf, t } from "../app/texts";
import { LinkField, spaced, useAddress } from "../together/Invite";
import { Alert } from "../ui/Alert";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Section } from "../ui/Section";
import { useAttempt } from "../ui/useAttempt";
import { eraseClass, erasePupil, exportClass, type Class } from "./api";
import { Breakdown } from "./Breakdown";
import { csv } from "./csv";
import { isLasting, useResults } from "./hooks";
import { Loopback } from "./Projector";
import { Roll } from "./Roll";
import { Sure } from "./Sure";
import { forgetClass, setLabel, type Taught } from "./taught";
import { labelled, nameOf, trouble } from "./words";

interface Props {
  found: Class;
  mine: Taught;
}

function save(found: Class, ending: string, type: string, text: string): void {
  saveFile(dated(`teeter-${found.code}`, ending), new Blob([text], { type }));
}

function planWords({ lessons, switches }: Class): string {
  return [
    lessons.map((lesson) => t(`learn.lesson.${lesson}`)).join(", "),
    `${t("class.tasks")}: ${switches.tasks}`,
    t(`class.side.${switches.side}`),
    ...(["flat", "compass", "fixed_camera"] as const).filter((name) => switches[name]).map((on) => t(`class.${on}`)),
  ].join(" · ");
}

export function Report({ found, mine }: Props): JSX.Element {
  const { id } = found;
  const { token, labels } = mine;
  const { results, now, problem } = useResults(id, token);
  const { address, closed } = useAddress();
  const [chosen, setChosen] = useState<number>();
  const pupil = results?.pupils.find(({ number }) => number === chosen);
  const stuck = results?.pupils.filter(({ stuck }) => stuck).map((each) => labelled(each, labels[each.number])) ?? [];

  async function remove(number: number): Promise<void> {
    await erasePupil(id, token, number);
    setLabel(id, number, "");
    setChosen(undefined);
  }

  return (
    <Section title={t("class.title", { code: spaced(found.code) })} back="#/teach">
      <div class="class-report">
        <p class="note">
          <span class="class-printed">{new Date().toLocaleDateString(languageTag(), { dateStyle: "long" })} · </span>
          {planWords(found)}
        </p>
        {closed && <Loopback />}
        <div class="class-bar">
          <a class="button primary" href={`#/teach/${id}/show`}>
            <Icon name="board" /> {t("class.show")}
          </a>
          <button
            disabled={!results}
            onClick={() => results && save(found, "csv", "text/csv", csv(results, found.lessons, labels))}
          >
            <Icon name="save" /> {t("class.csv")}
          </button>
          <button onClick={() => print()}>
            <Icon name="print" /> {t("class.print")}
          </button>
        </div>
        <Alert text={problem && (isLasting(problem) ? trouble(problem) : t("class.stale"))} />
        <section class="class-card">
          <h2>{t("class.pupils")}</h2>
          <p class="class-help" role="status">
            {stuck.length > 0
              ? t("class.help", { names: listOf(stuck) })
              : results?.pupils.length === 0 && t("class.nobody")}
          </p>
          {results && results.pupils.length > 0 && (
            <>
              <Roll found={found} results={results} labels={labels} now={now} onChoose={setChosen} />
              <p class="note class-unprinted">{t("class.labels-note")}</p>
            </>
          )}
        </section>
        {results && results.total.score.tasks > 0 && (
          <section class="class-card class-total">
            <h2>{t("class.whole")}</h2>
            <Breakdown tally={results.total} />
          </section>
        )}
        <Keys found={found} mine={mine} link={`${address}#/teach/${id}/key/${token}`} />
        <p class="note">{t("class.practice")}</p>
      </div>
      {pupil && (
        <Dialog
          wide
          title={`${pupil.emoji} ${labelled(pupil, labels[pupil.number])}`}
          onClose={() => setChosen(undefined)}
        >
          {pupil.lesson ? <Breakdown tally={pupil.tally} /> : <p>{t("class.not-started")}</p>}
          <div class="class-bar">
            <Sure
              label={t("class.remove")}
              warning={t("class.remove-sure", { name: nameOf(pupil) })}
              onSure={() => remove(pupil.number)}
            />
          </div>
        </Dialog>
      )}
    </Section>
  );
}

/** The private link, and all that takes the class's data away. */
function Keys({ found, mine: { id, token, labels }, link }: Props & { link: string }): JSX.Element {
  const { attempt, error } = useAttempt();

  async function exportAll(): Promise<void> {
    const all = await exportClass(id, token);
    const pupils = all.pupils.map((pupil) => ({ label: labels[pupil.number] ?? null, ...pupil }));
    save(found, "json", "application/json", `${JSON.stringify({ ...all, pupils })}\n`);
  }

  function forget(): void {
    location.hash = "#/teach";
    forgetClass(id);
  }

  return (
    <section class="class-card class-unprinted">
      <details>
        <summary>{t("class.private")}</summary>
        <p class="note">{t("class.private-note")}</p>
        <LinkField link={link} label={t("class.private")} />
      </details>
      <div class="class-bar">
        <button onClick={() => attempt(exportAll)}>{t("class.export")}</button>
        <Sure label={t("class.forget")} warning={t("class.forget-sure")} onSure={forget} />
        <Sure
          label={t("class.erase")}
          warning={t("class.erase-sure")}
          onSure={() => eraseClass(id, token).then(forget)}
        />
      </div>
      <Alert text={error} />
    </section>
  );
}
