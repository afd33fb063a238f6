import { useRef } from "preact/hooks";
import { Icon } from "./Icon";

interface Props {
  label: string;
  accept?: string;
  onFile: (file: File) => void;
}

/** Asks for a file. The same one can be chosen twice running. */
export function FileButton({ label, accept, onFile }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        <Icon name="open" /> {label}
      </button>
      <input
        ref={input}
        type="file"
        accept={accept}
        hidden
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) onFile(file);
          currentTarget.value = "";
        }}
      />
    </>
  );
}
