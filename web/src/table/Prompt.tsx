import { useLayoutEffect, useRef } from "preact/hooks";

/** A name longer than this is shown with its end left out. */
const LONG_NAME = 12;

/** The table's one sentence. A long one gets smaller letters, so that the stage keeps its height. */
export function Prompt({ sentence, names, ended }: { sentence: string; names: string[]; ended: boolean }) {
  const element = useRef<HTMLParagraphElement>(null);
  useLayoutEffect(() => {
    const prompt = element.current;
    if (!prompt) return;
    prompt.removeAttribute("data-long");
    prompt.toggleAttribute("data-long", prompt.offsetHeight > parseFloat(getComputedStyle(prompt).minHeight) + 1);
  }, [sentence]);

  const long = names.filter((name) => name.length > LONG_NAME).sort((a, b) => b.length - a.length);
  const pattern = long.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|");
  const parts = pattern ? sentence.split(new RegExp(`(${pattern})`)) : [sentence];
  return (
    <p class={ended ? "prompt ended" : "prompt"} role="status" ref={element}>
      <span>{parts.map((part, index) => (index % 2 ? <bdi key={index}>{part}</bdi> : part))}</span>
    </p>
  );
}
