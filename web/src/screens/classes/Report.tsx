/** The teacher's private screen, which is also the page that prints. */
import { useState } from "preact/hooks";
import { eraseClass, erasePupil, exportClass } from "../../host/classes";
import type { ClassView } from "../../host/types";
import { dated, saveFile } from "../../lib/saving";
import { languageTag, listOf, t } from "../../lib/texts";
import { LinkField, spaced, useAddress } from "../../table/people/Invite";
import { Alert } from "../../ui/Alert";
import { Dialog } from "../../ui/Dialog";
import { Button, Icon } from "../../ui/Icon";
import { Section } from "../../ui/Section";
import { useRequest } from "../../ui/useRequest";
import { Breakdown } from "./Breakdown";
import { ConfirmButton } from "./ConfirmButton";
import { csv } from "./csv";
import { isPermanent, useResults } from "./hooks";
import { Loopback } from "./Projector";
import { PupilTable } from "./PupilTable";
import { forgetClass, setLabel, type TaughtClass } from "./taught";
import { labelled, nameOf, problemWords } from "./words";

interface Props {
  found: ClassView;
  mine: TaughtClass;
}

function save(found: ClassView, ending: string, type: string, text: string): void {
  saveFile(dated(`teeter-${found.code}`, ending), new Blob([text], { type }));
}

function planWords({ lessons, switches }: ClassView): string {
  return [
    lessons.map((lesson) => t(`learn.lesson.${lesson}`)).join(", "),
    `${t("class.tasks")}: ${switches.tasks}`,
    t(`class.side.${switches.side}`),
    ...(["flat", "compass", "fixed_camera"] as const).filter((name) => switches[name]).map((on) => t(`class.${on}`)),
  ].join(" · ");
}

export function Report({ found, mine }: Props) {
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
          <Button
            icon="save"
            label={t("class.csv")}
            disabled={!results}
            onClick={() => results && save(found, "csv", "text/csv", csv(results, found.lessons, labels))}
          />
          <Button icon="print" label={t("class.print")} onClick={() => print()} />
        </div>
        <Alert text={problem && (isPermanent(problem) ? problemWords(problem) : t("class.stale"))} />
        <section class="class-card">
          <h2>{t("class.pupils")}</h2>
          <p class="class-help" role="status">
            {stuck.length > 0
              ? t("class.help", { names: listOf(stuck) })
              : results?.pupils.length === 0 && t("class.nobody")}
          </p>
          {results && results.pupils.length > 0 && (
            <>
              <PupilTable found={found} results={results} labels={labels} now={now} onChoose={setChosen} />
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
        <ClassData found={found} mine={mine} link={`${address}#/teach/${id}/key/${token}`} />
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
            <ConfirmButton
              label={t("class.remove")}
              warning={t("class.remove-sure", { name: nameOf(pupil) })}
              onConfirm={() => remove(pupil.number)}
            />
          </div>
        </Dialog>
      )}
    </Section>
  );
}

/** The private link, and the buttons that export, forget or erase the class. */
function ClassData({ found, mine: { id, token, labels }, link }: Props & { link: string }) {
  const { request, error } = useRequest();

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
        <button onClick={() => request(exportAll)}>{t("class.export")}</button>
        <ConfirmButton label={t("class.forget")} warning={t("class.forget-sure")} onConfirm={forget} />
        <ConfirmButton
          label={t("class.erase")}
          warning={t("class.erase-sure")}
          onConfirm={() => eraseClass(id, token).then(forget)}
        />
      </div>
      <Alert text={error} />
    </section>
  );
}
