import { Lobby } from "./Lobby";
import { PuzzlePage } from "./PuzzlePage";
import "./puzzles.css";

export function Page({ path }: { path: string }) {
  const name = path.split("/")[1];
  return name ? <PuzzlePage key={name} name={name} /> : <Lobby />;
}
