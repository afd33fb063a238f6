import { useId } from "preact/hooks";
import { t } from "../lib/texts";

interface Props<T> {
  label: string;
  value: T;
  choices: { value: T; label: string }[];
  onChange: (value: T) => void;
  /** What the chosen value means. */
  note?: string;
}

/** A row of radio buttons, drawn as one segmented control. */
export function Choice<T extends string>({ label, value, choices, onChange, note }: Props<T>) {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{label}</legend>
      <div>
        {choices.map((choice) => (
          <label key={choice.value}>
            <input type="radio" name={name} checked={choice.value === value} onChange={() => onChange(choice.value)} />
            <span>{choice.label}</span>
          </label>
        ))}
      </div>
      {note && <p class="note">{note}</p>}
    </fieldset>
  );
}

/** A choice whose texts are `option.NAME`, `option.NAME.VALUE` and `option.NAME.VALUE.note`. */
export function OptionChoice<T extends string>({
  name,
  values,
  value,
  onChange,
}: { name: string; values: readonly T[] } & Pick<Props<T>, "value" | "onChange">) {
  const choices = values.map((each) => ({ value: each, label: t(`option.${name}.${each}`) }));
  const note = t(`option.${name}.${value}.note`);
  return <Choice label={t(`option.${name}`)} value={value} choices={choices} note={note} onChange={onChange} />;
}
