/** `class/ID[/LESSON]`. */
import { explain, TEMPORARY } from "../../host/client";
import { getClass } from "../../host/pupils";
import { Alert } from "../../ui/Alert";
import { useLoad } from "../../ui/useLoad";
import "../classes/classes.css";
import { PupilPage, SavedAnswers } from "./PupilPage";

export function Page({ path }: { path: string }) {
  const [, id = "-", lesson] = path.split("/");
  const { opened, problem } = useLoad(() => getClass(id), TEMPORARY);
  if (opened) return <PupilPage found={opened} lesson={lesson} />;
  return (
    <main class="waiting">
      <Alert text={problem && explain(problem)} />
      {problem?.reason === "no-such-class" && <SavedAnswers id={id} />}
    </main>
  );
}
