/** The report's picture: two rounds as bars of one length, and what changed between them. */
import type { Round, Score } from "../../../host/types";
import { languageTag, t } from "../../../lib/texts";
import { Icon } from "../../../ui/Icon";
import { isProgress, trendOf, type Comparison } from "./progress";
import { dayOf, outOf, percent } from "./words";

/** Up to this many tasks are drawn as a block each. */
const MOST_BLOCKS = 16;

export function Meter({ score: { right, tasks } }: { score: Score }) {
  const blocks = tasks <= MOST_BLOCKS ? Array.from({ length: tasks }, (_, index) => Number(index < right)) : null;
  return (
    <span class="report-meter" aria-hidden="true">
      {(blocks ?? [right / tasks]).map((share, index) => (
        <i key={index} style={{ "--share": `${100 * share}%` }} />
      ))}
    </span>
  );
}

/** With `summed`, the rounds are a class's, so the scores are given in per cent. */
export function ThenNow({ comparison, summed }: { comparison: Comparison; summed?: boolean }) {
  const { source, then, now } = comparison;

  function line(when: "first" | "then" | "now", round: Round) {
    const level = source === "lessons" && t("report.level", { level: round.level.toLocaleString(languageTag()) });
    return (
      <p class={`report-${when}`}>
        <span>{when === "first" ? "" : t(`report.${when}`)} </span>
        <Meter score={round} />
        <b>{summed ? percent(round) : outOf(round)} </b>
        <small>{[round.at && dayOf(round.at), level].filter(Boolean).join(" · ")}</small>
      </p>
    );
  }

  return (
    <div class="report-rounds">
      {line(now ? "then" : "first", then)}
      {now && line("now", now)}
    </div>
  );
}

export function Verdict({ comparison }: { comparison: Comparison }) {
  const trend = trendOf(comparison);
  const good = isProgress(trend) || trend === "perfect";
  return (
    <span class={good ? "report-verdict report-good" : "report-verdict"}>
      {good && <Icon name={trend === "perfect" ? "star" : "up"} />}
      {trend ? t(`report.trend.${trend}`) : t("report.first")}
    </span>
  );
}
