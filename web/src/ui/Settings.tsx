import type { Signal } from "@preact/signals";
import type { JSX } from "preact";
import { muted } from "../app/prefs";
import { language, LANGUAGES, setLanguage, t, type Language } from "../app/texts";
import { IconButton } from "./Icon";

export function LanguagePicker(): JSX.Element {
  return (
    <select
      aria-label={t("language")}
      value={language.value}
      onChange={(event) => void setLanguage(event.currentTarget.value as Language)}
    >
      {Object.entries(LANGUAGES).map(([code, { name, tag }]) => (
        <option key={code} value={code} lang={tag}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function MuteButton(): JSX.Element {
  return (
    <IconButton
      icon={muted.value ? "mute" : "sound"}
      label={t(muted.value ? "unmute" : "mute")}
      onClick={() => (muted.value = !muted.value)}
    />
  );
}

export function Switch({ label, on }: { label: string; on: Signal<boolean> }): JSX.Element {
  return (
    <label class="switch">
      {label}
      <input type="checkbox" checked={on.value} onChange={() => (on.value = !on.value)} />
    </label>
  );
}
