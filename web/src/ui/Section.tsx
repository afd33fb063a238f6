import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../app/texts";
import { Icon } from "./Icon";
import { LanguagePicker } from "./Settings";

interface Props {
  title: string;
  /** Where the arrow leads. */
  back?: string;
  children: ComponentChildren;
}

/** The frame of a screen beside the games. */
export function Section({ title, back = "#/", children }: Props): JSX.Element {
  useEffect(() => void (document.title = `${title} · Teeter`), [title]);
  return (
    <main class="section">
      <header>
        <a class="button icon-button" href={back} aria-label={t("section.back")} title={t("section.back")}>
          <Icon name="back" />
        </a>
        <h1>{title}</h1>
        <LanguagePicker />
      </header>
      {children}
    </main>
  );
}
