/** The screen for the projector. It shows how to get in, and no name, card, result or key. */
import { settings } from "../../host/settings";
import type { Roster } from "../../host/types";
import { t } from "../../lib/texts";
import { LinkField, spaced } from "../../table/people/Invite";
import { RouteCode } from "../../ui/scan/RouteCode";
import { Section } from "../../ui/Section";
import { useAddress } from "../../ui/useAddress";
import { typedAddress, workTitle } from "./words";

/** The warning for a server that other devices cannot reach. */
export function Loopback() {
  return useAddress().closed ? (
    <p class="class-warning">
      {t("class.loopback")} <code>--lan</code>
    </p>
  ) : null;
}

/** A browser that lacks the class's key has no `roster`, and can still show the class's link. */
export function Projector({ id, roster }: { id: string; roster?: Roster }) {
  const { address } = useAddress();
  const work = roster?.current && roster.assignments[roster.current - 1];
  const door = roster?.open === false ? "class" : `class/${id}`;
  const route = settings.server ? door : roster?.link && `class/work/${roster.link}`;
  const steps = settings.server ? ["open", "card"] : ["work", "card", "hand-in"];
  return (
    <Section title={work ? workTitle(work, roster.current ?? 0) : t("class.invite")} back={`#/teach/${id}`}>
      {route ? (
        <div class="class-projector">
          <RouteCode route={route} label={t("class.qr")} />
          <div>
            <Loopback />
            <ol class="class-how">
              {steps.map((step) => (
                <li key={step}>{t(`teach.show.${step}`)}</li>
              ))}
            </ol>
            <strong class="teach-address">
              {typedAddress(address)
                .split(/(?=\/)/)
                .map((part) => [<wbr />, part])}
            </strong>
            {settings.server && roster?.open && (
              <p class="class-how">
                {t("teach.show.no-card")} <strong>{spaced(roster.code)}</strong>
              </p>
            )}
            <LinkField link={`${address}#/${route}`} label={t("class.link")} />
            {!settings.server && <p class="note">{t("teach.show.again")}</p>}
          </div>
        </div>
      ) : (
        <p>{t("teach.show.nothing")}</p>
      )}
    </Section>
  );
}
