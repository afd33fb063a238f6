/** Whether the page is being worked by keyboard or screen reader, for which the focus must follow the game. */
let keys = false;

addEventListener("keydown", () => (keys = true), true);
// A click that no pointer made has no click count.
addEventListener("click", (event) => (keys = event.detail === 0), true);

export function usingKeys(): boolean {
  return keys;
}
