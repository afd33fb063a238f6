/** The sheet of pupils' cards, to print and cut out. */
import { useMemo } from "preact/hooks";
import { t } from "../../lib/texts";
import { Button } from "../../ui/Icon";
import { RouteCode } from "../../ui/scan/RouteCode";
import { Section } from "../../ui/Section";
import { useAddress } from "../../ui/useAddress";
import "./cards.css";
import { Name } from "./Name";
import { Loopback } from "./Projector";
import type { ClassProps } from "./useOverview";
import { labelled, titleOf, typedAddress } from "./words";

export function Cards({ mine, roster, only }: ClassProps & { only: string | undefined }) {
  const { address } = useAddress();
  // The class is polled, and drawing sixty QR codes takes a while.
  const cards = useMemo(
    () =>
      roster.pupils
        .filter(({ number, card }) => card && (!only || number === Number(only)))
        .map((pupil) => (
          <li key={pupil.number}>
            <bdi>{mine.labels[pupil.number]}</bdi>
            <Name pupil={pupil} />
            <RouteCode
              route={`class/card/${mine.id}/${pupil.card}`}
              label={t("teach.cards.qr", { name: labelled(pupil, mine.labels[pupil.number]) })}
            />
            <code>{pupil.card?.replace(/.{4}(?=.)/g, "$& ")}</code>
            <small>
              {titleOf(mine)} · {typedAddress(address)}
            </small>
          </li>
        )),
    [mine, roster, only, address, t("teach.cards.qr")],
  );
  return (
    <Section title={t("teach.cards")} back={`#/teach/${mine.id}/pupils`}>
      <Loopback />
      <div class="class-bar">
        <Button class="primary" icon="print" label={t("teach.cards.print")} onClick={() => print()} />
        <p class="note">{t("teach.cards.about")}</p>
      </div>
      <ul class="teach-cards">{cards}</ul>
    </Section>
  );
}
