/**
 * Makes the browser's Back close a dialog. An open dialog adds a history entry with the same address. The entry stays when
 * the dialog is closed in another way, because removing it would race with a link in the dialog. Back then skips it.
 */

const MARK = "dialog";
/** How to close each open dialog, the topmost last. */
const closers: (() => void)[] = [];
/** The address of the present history entry, if a dialog added it. */
let marked = history.state === MARK ? location.href : undefined;

function mark(): void {
  if (history.state !== MARK) history.pushState(MARK, "");
  marked = location.href;
}

addEventListener("popstate", () => {
  const leftMark = marked === location.href && history.state !== MARK;
  marked = history.state === MARK ? location.href : undefined;
  if (!leftMark) return;
  const close = closers.at(-1);
  if (!close) return history.back();
  if (closers.length > 1) mark();
  close();
});

/** Back calls `close`, until the returned function is called. */
export function closeOnBack(close: () => void): () => void {
  mark();
  closers.push(close);
  return () => void closers.splice(closers.indexOf(close), 1);
}
