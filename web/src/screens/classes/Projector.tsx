/** The screen for the projector. It shows how to join and who has joined, but no label, result or private link. */
import type { ClassView } from "../../host/types";
import { t } from "../../lib/texts";
import { howToJoin, LinkField, QrCode, spaced, useAddress } from "../../table/people/Invite";
import { Section } from "../../ui/Section";
import { useResults } from "./hooks";
import { Name } from "./Name";

export function Loopback() {
  return (
    <p class="class-warning">
      {t("class.loopback")} <code>teeter serve --lan</code>
    </p>
  );
}

export function Projector({ found, token }: { found: ClassView; token: string | undefined }) {
  const { address, closed } = useAddress();
  const pupils = useResults(found.id, token).results?.pupils;
  const link = `${address}#/class/${found.id}`;
  return (
    <Section title={t("class.invite")} back="#/teach">
      <div class="class-projector">
        <QrCode text={link} label={t("class.qr")} />
        <div>
          {closed && <Loopback />}
          <p class="class-how">{howToJoin(address)}</p>
          <strong class="class-code">{spaced(found.code)}</strong>
          <LinkField link={link} label={t("class.link")} />
          {pupils && <p role="status">{t("class.joined", { count: pupils.length })}</p>}
          <ul class="class-arrivals">
            {pupils?.map((pupil) => (
              <li key={pupil.number}>
                <Name pupil={pupil} />
              </li>
            ))}
          </ul>
          {token && (
            <a class="button" href={`#/teach/${found.id}`}>
              {t("class.to-results")}
            </a>
          )}
        </div>
      </div>
    </Section>
  );
}
