import type { Signal } from "@preact/signals";
import { muted } from "../lib/prefs";
import { language, LANGUAGES, setLanguage, t, type Language } from "../lib/texts";
import { IconButton } from "./Icon";

export function LanguageSelect(props: { label?: string; value: Language; onChange: (to: Language) => void }) {
  return (
    <select
      aria-label={props.label}
      value={props.value}
      onChange={(event) => props.onChange(event.currentTarget.value as Language)}
    >
      {Object.entries(LANGUAGES).map(([code, { name, tag }]) => (
        <option key={code} value={code} lang={tag}>
          {name}
        </option>
      ))}
    </select>
  );
}

export function LanguagePicker() {
  return <LanguageSelect label={t("language")} value={language.value} onChange={(to) => void setLanguage(to)} />;
}

export function MuteButton() {
  return (
    <IconButton
      icon={muted.value ? "mute" : "sound"}
      label={t(muted.value ? "unmute" : "mute")}
      onClick={() => (muted.value = !muted.value)}
    />
  );
}

export function Toggle({ label, on, onChange }: { label: string; on: boolean; onChange: () => void }) {
  return (
    <label class="switch">
      {label}
      <input type="checkbox" checked={on} onChange={onChange} />
    </label>
  );
}

/** A toggle that is bound to a preference. */
export function Switch({ label, on }: { label: string; on: Signal<boolean> }) {
  return <Toggle label={label} on={on.value} onChange={() => (on.value = !on.value)} />;
}
