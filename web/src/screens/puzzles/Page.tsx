import { Lobby } from "./Lobby";
import { FreshPuzzle, PuzzlePage } from "./PuzzlePage";
import "./puzzles.css";

export function Page({ path }: { path: string }) {
  const [, name, level] = path.split("/");
  if (name === "new" && level) return <FreshPuzzle key={level} level={level} />;
  return name ? <PuzzlePage key={name} name={name} /> : <Lobby />;
}
