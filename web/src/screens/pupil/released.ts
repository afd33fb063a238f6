/** Moves the pupils that an earlier release kept in `class.ID.pupils` and `class.ID.current` into folders. */
import * as v from "valibot";
import { listRule, PREFIX, unite } from "../../lib/storage";
import { language } from "../../lib/texts";
import { Attempt, Count } from "../learn/lessons";
import { addFolder, folderName, placeOf, type Folder } from "./folders";

const ListedPupil = v.object({
  number: Count,
  animal: v.string(),
  emoji: v.string(),
  token: v.string(),
  seed: Count,
  attempts: v.array(Attempt),
  /** The host has this many of the attempts. */
  sent: Count,
});
type ListedPupil = v.InferOutput<typeof ListedPupil>;

export const pupilsRule = listRule("class.*.pupils", ListedPupil, (own, restored) =>
  unite(
    own,
    restored,
    ({ number }) => number,
    (first, second) => ({ ...first, attempts: unite(first.attempts, second.attempts, placeOf, (kept) => kept) }),
  ),
);

/** Only the host knows the pupil's id, so the folder has a stand-in until the host has been asked. */
function folderOf(classId: string, { attempts, sent, ...pupil }: ListedPupil): Folder {
  return {
    ...pupil,
    ...{ classId, pupil: `listed${pupil.number}`, assignment: null, finished: [], levels: {} },
    // These pupils have already chosen their language.
    ...{ language: null, ownLanguage: language.peek() },
    answers: attempts.map((attempt, index) => ({
      ...attempt,
      ...{ assignment: 1, version: null, at: null },
      state: index < sent ? "received" : "unsent",
    })),
  };
}

/** Returns the name of the folder of the pupil who was at the device, in each class that had one. */
export function adoptListedPupils(): string[] {
  const seated: string[] = [];
  try {
    for (const key of Object.keys(localStorage)) {
      const id = /^teeter\.class\.(\w+)\.pupils$/.exec(key)?.[1];
      if (!id) continue;
      const currentKey = `${PREFIX}class.${id}.current`;
      const listed = pupilsRule.clean(parsed(key)) as ListedPupil[];
      const made = listed.map((pupil) => folderOf(id, pupil));
      seated.push(...made.filter(({ number }) => number === parsed(currentKey)).map(folderName));
      localStorage.removeItem(currentKey);
      if (made.map(addFolder).every(Boolean)) localStorage.removeItem(key);
    }
  } catch {
    // Storage is blocked, so it holds nobody.
  }
  return seated;
}

function parsed(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "");
  } catch {
    return undefined;
  }
}
