import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";
import { NAME_LENGTH } from "../../host/types";
import { ANIMALS, COLOURS, type PlayerColour } from "../../lib/looks";
import { t } from "../../lib/texts";
import { Avatar } from "../../ui/Avatar";
import { COLOUR_NAMES, type Person } from "../players";

interface PickerProps<T> {
  label: string;
  value: T;
  values: readonly T[];
  taken?: T[];
  picture: (value: T) => ComponentChildren;
  onPick: (value: T) => void;
}

function Picker<T extends string>({ label, value, values, taken, picture, onPick }: PickerProps<T>) {
  const name = useId();
  return (
    <div class="picker" role="radiogroup" aria-label={label}>
      {values.map((each) => (
        <label key={each}>
          <input
            type="radio"
            name={name}
            aria-label={t(`look.${each}`)}
            checked={each === value}
            disabled={each !== value && taken?.includes(each)}
            onChange={() => onPick(each)}
          />
          <span>{picture(each)}</span>
        </label>
      ))}
    </div>
  );
}

interface Props {
  person: Person;
  /** The name box's label. */
  label: string;
  placeholder: string;
  /** The colours of the others at the table. */
  taken: PlayerColour[];
  /** Shows the animals and colours from the start. */
  open?: boolean;
  onChange: (change: Partial<Person>) => void;
}

/** A name box beside a face. Pressing the face shows the animals and colours to pick from. */
export function PersonEditor({ person, label, placeholder, taken, open = false, onChange }: Props) {
  const [picking, setPicking] = useState(open);
  const { name, animal, colour } = person;
  return (
    <>
      <button
        type="button"
        class="face-button"
        aria-label={t("look.change")}
        aria-expanded={picking}
        onClick={() => setPicking(!picking)}
      >
        <Avatar animal={animal} colour={colour} />
      </button>
      <input
        type="text"
        aria-label={label}
        placeholder={placeholder}
        value={name}
        maxLength={NAME_LENGTH}
        autocomplete="off"
        onInput={(event) => onChange({ name: event.currentTarget.value })}
      />
      {picking && (
        <div class="pickers">
          <Picker
            label={t("look.animal")}
            value={animal}
            values={ANIMALS}
            picture={(each) => <Avatar animal={each} colour={colour} />}
            onPick={(picked) => onChange({ animal: picked })}
          />
          <Picker
            label={t("look.colour")}
            value={colour}
            values={COLOUR_NAMES}
            taken={taken}
            picture={(each) => <i style={{ background: COLOURS[each].fill }} />}
            onPick={(picked) => onChange({ colour: picked })}
          />
        </div>
      )}
    </>
  );
}
