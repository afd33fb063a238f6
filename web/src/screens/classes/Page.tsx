import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { getReport } from "../../host/classes";
import { problemOf, withRetry } from "../../host/client";
import type { ClassView, Problem } from "../../host/types";
import { t } from "../../lib/texts";
import { Alert } from "../../ui/Alert";
import { Section } from "../../ui/Section";
import "./classes.css";
import { useClass } from "./hooks";
import { Planner } from "./Planner";
import "./print.css";
import { Projector } from "./Projector";
import { Report } from "./Report";
import { forgetClass, saveClass, taught } from "./taught";
import { problemWords } from "./words";

/** `teach`, `teach/ID` (the results), `teach/ID/show`, `teach/ID/key/TOKEN` (the private link), `class/ID[/LESSON]`. */
export function Page({ path }: { path: string }) {
  const [, section, id, screen, token] = /^(\w+)(?:\/(\w+)(?:\/(\w+)(?:\/([\w-]+))?)?)?/.exec(path) ?? [];
  if (!id && section === "teach") return <Planner />;
  return <OneClass key={id} id={id ?? "-"} pupil={section === "class"} screen={screen} token={token} />;
}

interface OneClassProps {
  id: string;
  pupil: boolean;
  screen?: string;
  token?: string;
}

function OneClass({ id, pupil, screen, token }: OneClassProps) {
  const { found, problem } = useClass(id);
  const mine = taught.value.find((known) => known.id === id);
  if (!found) {
    const gone = problem?.reason === "no-such-class";
    return (
      <Notice problem={problem} back={pupil ? "#/" : "#/teach"}>
        {gone && mine && <button onClick={() => forgetClass(id)}>{t("class.forget")}</button>}
      </Notice>
    );
  }
  if (screen === "show") return <Projector found={found} token={mine?.token} />;
  if (token) return <PrivateLink found={found} token={token} />;
  return mine ? <Report found={found} mine={mine} /> : <Notice problem={{ reason: "bad-token", message: "" }} />;
}

/** Keeps the private link's token if it is right, and takes it out of the address bar, which a projector may show. */
function PrivateLink({ found, token }: { found: ClassView; token: string }) {
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    withRetry(() => getReport(found.id, token), setProblem).then(
      () => {
        saveClass({ ...found, token });
        location.replace(`#/teach/${found.id}`);
      },
      (error: unknown) => setProblem(problemOf(error)),
    );
  }, [found, token]);
  return <Notice problem={problem} />;
}

interface NoticeProps {
  problem: Problem | undefined;
  back?: string;
  children?: ComponentChildren;
}

function Notice({ problem, back = "#/teach", children }: NoticeProps) {
  return (
    <Section title={t(back === "#/" ? "class.invite" : "class.teach")} back={back}>
      {problem ? <Alert text={problemWords(problem)} /> : <p role="status">{t("section.opening")}</p>}
      {children}
    </Section>
  );
}
