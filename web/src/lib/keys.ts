/** Whether the player uses a keyboard or a screen reader. If so, the focus must follow the game. */
let keys = false;

addEventListener("keydown", () => (keys = true), true);
// A click that was made by a key has a click count of 0.
addEventListener("click", (event) => (keys = event.detail === 0), true);

export function usingKeys(): boolean {
  return keys;
}
