/** Keeps what is to be printed beside the page, and draws it only when it is needed. */
import { render, type ComponentChild } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

/** Gives a function that prints. The browser's own Print command gets `usual`. */
export function usePaper(usual: () => ComponentChild): (sheets: ComponentChild) => void {
  const [paper] = useState(() => Object.assign(document.createElement("div"), { className: "report-paper" }));
  const chosen = useRef(false);
  const latest = useRef(usual);
  latest.current = usual;

  useEffect(() => {
    const draw = () => chosen.current || render(latest.current(), paper);
    // A phone may lay the sheets out again after `afterprint`, so a choice lasts until the page is used again.
    const forget = () => (chosen.current = false);
    document.body.append(paper);
    addEventListener("beforeprint", draw);
    addEventListener("pointerdown", forget);
    addEventListener("keydown", forget);
    return () => {
      removeEventListener("beforeprint", draw);
      removeEventListener("pointerdown", forget);
      removeEventListener("keydown", forget);
      render(null, paper);
      paper.remove();
    };
  }, [paper]);

  return (sheets) => {
    chosen.current = true;
    render(sheets, paper);
    print();
  };
}
