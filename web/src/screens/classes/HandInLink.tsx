/** What opening a pupil's hand-in link does. The work leaves the address bar at once. */
import { useEffect, useState } from "preact/hooks";
import { settings } from "../../host/settings";
import { t } from "../../lib/texts";
import { LinkField } from "../../table/people/Invite";
import { Alert } from "../../ui/Alert";
import { Section } from "../../ui/Section";
import { collect, lastOutcome, outcomeWords, type Outcome } from "./handIns";
import { taught } from "./taught";

export function HandInLink({ data }: { data: string | undefined }) {
  const [opened, setOpened] = useState<{ link: string; failed?: Outcome }>();
  const hasClasses = !settings.server && taught.value.length > 0;
  useEffect(() => {
    if (!data) return opened ? undefined : location.replace("#/teach");
    const link = location.href;
    setOpened({ link });
    location.replace("#/teach/in");
    if (!hasClasses) return;
    void collect(data).then((outcome) => {
      if ("problem" in outcome) return setOpened({ link, failed: outcome });
      lastOutcome.value = outcome;
      if (location.hash === "#/teach/in") location.replace(`#/teach/${outcome.mine.id}/collect`);
    });
  }, [data]);

  const failed = opened?.failed;
  return (
    <Section title={t("teach.in")} back="#/teach">
      <Alert text={failed && outcomeWords(failed)} />
      {hasClasses && !failed && <p role="status">{t("section.opening")}</p>}
      {opened && (!hasClasses || (failed && !failed.mine)) && (
        <section class="class-card">
          <p>{t("teach.in.elsewhere")}</p>
          <LinkField link={opened.link} label={t("teach.in")} />
        </section>
      )}
    </Section>
  );
}
