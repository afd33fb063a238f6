import { Boxes } from "../../ui/Boxes";
import { Rule, Rulings } from "../../ui/Rule";
import { Face } from "./Face";
import { towerBoxes } from "./pictures";

const FACE_RULES = { match: ["R3", "R1", "B3"], "draw-two": ["GD"], reverse: ["YR"], skip: ["BS"], wild: ["W"] };
const RULINGS = ["set", "first", "two", "must", "draw-two", "lapse", "winners", "alone"];

export function Rules() {
  return (
    <>
      <Rule topic="stacko.rules.turn">
        <Boxes boxes={towerBoxes(["BRY", "GYR", "RBG", "YGB", "BRY", "G.."], { level: 3, slot: 1, by: 1.5 })} />
      </Rule>
      {Object.entries(FACE_RULES).map(([topic, faces]) => (
        <Rule key={topic} topic={`stacko.rules.${topic}`}>
          {faces.map((face) => (
            <Face key={face} face={face} />
          ))}
        </Rule>
      ))}
      <Rule topic="stacko.rules.fall">
        <Boxes boxes={towerBoxes(["BRY", "G.R", "RBG", ".G.", "BRY", "GYB"])} />
      </Rule>
      <Rule topic="stacko.rules.hands">
        <Boxes boxes={towerBoxes(["BRY", "GYR", "RBG", "YGB", "BRY"], { level: 2, slot: 2, by: 1 })} />
      </Rule>
      <Rulings keys={RULINGS.map((name) => `stacko.ruling.${name}`)} />
    </>
  );
}
