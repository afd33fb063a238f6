import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../lib/texts";
import { BackLink } from "./Icon";
import { LanguagePicker } from "./Settings";

interface Props {
  title: string;
  /** Where the arrow leads. */
  back?: string;
  children: ComponentChildren;
}

/** The frame of a screen beside the games. */
export function Section({ title, back = "#/", children }: Props) {
  useEffect(() => void (document.title = `${title} · Teeter`), [title]);
  return (
    <main class="section">
      <header>
        <BackLink href={back} label={t("section.back")} />
        <h1>{title}</h1>
        <LanguagePicker />
      </header>
      {children}
    </main>
  );
}
