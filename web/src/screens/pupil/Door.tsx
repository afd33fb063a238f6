/** Asks for a card. It never lists the pupils who have used this device. */
import { problemOf } from "../../host/client";
import { settings } from "../../host/settings";
import { t } from "../../lib/texts";
import { Section } from "../../ui/Section";
import { useRequest } from "../../ui/useRequest";
import { enter, joinWithoutCard, waitingCard } from "./entering";
import { Entrance, type Notice } from "./Entrance";
import { classes } from "./seat";

/** Safari on an iPhone or iPad has storage apart from that of the app on the home screen. */
const IN_SAFARI = "standalone" in navigator && !navigator.standalone;

function CardPicture() {
  return (
    <svg class="pupil-card" viewBox="0 0 120 76" aria-hidden="true">
      <rect x="2" y="2" width="116" height="72" rx="10" />
      <circle cx="33" cy="31" r="16" />
      <text x="33" y="39">
        ?
      </text>
      <path d="M69 17h10v10H69zm22 0h10v10H91zM69 39h10v10H69zm21-1h3v3h-3zm9 9h3v3h-3zM18 62h22m9 0h22m9 0h22" />
    </svg>
  );
}

export function Door(notice: Notice) {
  const [latest] = classes.value;
  const { request } = useRequest();
  const heading = t(waitingCard.value ? "pupil.now-work" : "pupil.show-card");
  const join = (id: string): void => {
    notice.onProblem(undefined);
    request(() => joinWithoutCard(id).catch((error: unknown) => notice.onProblem(problemOf(error))));
  };
  return (
    <Section title={t("pupil.title")}>
      <div class="pupil-sheet pupil-door">
        <CardPicture />
        <h2 aria-live="polite">{heading}</h2>
        {latest?.link && <p role="status">{t("pupil.work-here")}</p>}
        <Entrance typed={!waitingCard.value} label={heading} onEntry={enter} {...notice} />
        {settings.server && latest?.open && (
          <>
            <button onClick={() => join(latest.id)}>{t("pupil.no-card")}</button>
            <p class="note">{t("pupil.no-card-about")}</p>
          </>
        )}
      </div>
      <p class="note pupil-small">{t("pupil.seen")}</p>
      {IN_SAFARI && <p class="note pupil-small">{t("pupil.safari")}</p>}
    </Section>
  );
}
