import { useState } from "preact/hooks";
import * as v from "valibot";
import { download } from "../../host/print";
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

export function Page({ path }: { path: string }) {
  const [, table, game] = /^print\/plan\/(\w+)(?:\/([1-9]\d*))?/.exec(path) ?? [];
  const [cube, setCube] = useState("20");
  const common = { lang: language.value, paper: paper.value };
  const cubeField = (low: number, high: number) => (
    <NumberField
      label={t("print.cube", { low, high })}
      min={low}
      max={high}
      step="any"
      value={cube}
      onChange={setCube}
    />
  );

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
          <PrintForm name="kit" picture={<KitPicture />} make={() => download("kit", { ...common, cube })}>
            {cubeField(10, 35)}
          </PrintForm>
          <Worksheets common={common} />
          <Plans common={common} />
          <PrintForm name="block" picture={<BlockPicture />} make={() => download("block", { cube })}>
            {cubeField(5, 100)}
          </PrintForm>
        </>
      )}
    </Section>
  );
}
