import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import * as v from "valibot";
import { download, type Query } from "../../host/print";
import { settings } from "../../host/settings";
import { stored } from "../../lib/storage";
import { language, t } from "../../lib/texts";
import { Choice } from "../../ui/Choice";
import { Section } from "../../ui/Section";
import "./paper.css";
import { BlockPicture, KitPicture } from "./pictures";
import { Plans, TablePlan } from "./Plans";
import { NumberField, PrintForm } from "./PrintForm";
import { ReadyFiles } from "./ReadyFiles";
import { Worksheets } from "./Worksheets";

const PAPERS = ["a4", "letter"] as const;
const paper = stored("paper", v.picklist(PAPERS), /-(US|CA|MX)\b/i.test(navigator.language) ? "letter" : "a4");

interface SizedProps {
  name: "kit" | "block";
  picture: ComponentChildren;
  low: number;
  high: number;
  query?: Query;
}

/** The form of a file that is made for one size of cube. */
function SizedForm({ name, picture, low, high, query }: SizedProps) {
  const [cube, setCube] = useState("20");
  return (
    <PrintForm name={name} picture={picture} make={() => download(name, { ...query, cube })}>
      <NumberField
        label={t("print.cube", { low, high })}
        min={low}
        max={high}
        step="any"
        value={cube}
        onChange={setCube}
      />
    </PrintForm>
  );
}

export function Page({ path }: { path: string }) {
  const [, table, game] = /^print\/plan\/(\w+)(?:\/([1-9]\d*))?/.exec(path) ?? [];
  const common = { lang: language.value, paper: paper.value };

  return (
    <Section title={t("print.title")} back={table ? `#/table/${table}` : "#/"}>
      <div class="paper-top">
        <p>{t("print.intro")}</p>
        <Choice
          label={t("print.paper")}
          value={paper.value}
          choices={PAPERS.map((value) => ({ value, label: t(`print.paper.${value}`) }))}
          onChange={(value) => (paper.value = value)}
        />
      </div>
      {!settings.server ? (
        <ReadyFiles {...common} />
      ) : table ? (
        <>
          <TablePlan id={table} game={game ? Number(game) : undefined} common={common} />
          <a class="button paper-all" href="#/print">
            {t("print.all")}
          </a>
        </>
      ) : (
        <>
          <SizedForm name="kit" picture={<KitPicture />} low={10} high={35} query={common} />
          <Worksheets common={common} />
          <Plans common={common} />
          <SizedForm name="block" picture={<BlockPicture />} low={5} high={100} />
        </>
      )}
    </Section>
  );
}
