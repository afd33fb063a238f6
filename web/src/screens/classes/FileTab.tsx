/** The class's name, its file and its private link, and the ways to be rid of it. */
import { settings } from "../../host/settings";
import { eraseClass } from "../../host/teaching";
import { languageTag, t } from "../../lib/texts";
import { LinkField } from "../../table/people/Invite";
import { useAddress } from "../../ui/useAddress";
import { ConfirmButton } from "./ConfirmButton";
import { OpenClassFile, SaveClassFile } from "./FileButtons";
import { LONGEST_NAME } from "./names";
import { changeClass, forgetClass } from "./taught";
import type { ClassProps } from "./useOverview";
import { teacherWords } from "./words";

function forget(id: string): void {
  location.hash = "#/teach";
  forgetClass(id);
}

export function ForgetButton({ id }: { id: string }) {
  return <ConfirmButton label={t("class.forget")} warning={t("teach.forget-sure")} onConfirm={() => forget(id)} />;
}

export function FileTab({ mine }: ClassProps) {
  const { id, token, filed } = mine;
  const { address } = useAddress();
  const date = filed && new Date(filed.at).toLocaleDateString(languageTag(), { dateStyle: "long" });
  return (
    <>
      <section class="class-card">
        <h2>{t("teach.file")}</h2>
        <p>{t("teach.file.about")}</p>
        <p class="note">{date ? t("teach.file.last", { date }) : t("teach.file.never")}</p>
        <div class="class-bar">
          <SaveClassFile mine={mine} />
          <OpenClassFile />
        </div>
        {settings.server && (
          <details>
            <summary>{t("class.private")}</summary>
            <p class="note">{t("teach.private-note")}</p>
            <LinkField link={`${address}#/teach/${id}/key/${token}`} label={t("class.private")} />
          </details>
        )}
      </section>
      <section class="class-card">
        <label class="teach-field">
          {t("teach.name")}
          <input
            type="text"
            maxLength={LONGEST_NAME}
            value={mine.name ?? ""}
            onInput={({ currentTarget: { value } }) => changeClass(id, () => ({ name: value, changedAt: Date.now() }))}
          />
        </label>
        <div class="class-bar">
          {settings.server && <ForgetButton id={id} />}
          <ConfirmButton
            label={t("class.erase")}
            warning={t("teach.erase-sure")}
            words={teacherWords}
            onConfirm={() => eraseClass(mine).then(() => forget(id))}
          />
        </div>
      </section>
    </>
  );
}
