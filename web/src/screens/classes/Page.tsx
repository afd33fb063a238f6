/** Chooses the teacher's screen for an address. */
import { useEffect, useState } from "preact/hooks";
import { problemOf, withRetry } from "../../host/client";
import { settings } from "../../host/settings";
import { getOverview } from "../../host/teaching";
import type { Problem } from "../../host/types";
import { Classes } from "./Classes";
import "./classes.css";
import { HandInLink } from "./HandInLink";
import { Board } from "./materials/Board";
import { Guide } from "./materials/Guide";
import { UnitPlans } from "./materials/UnitPlans";
import { OneClass, Unopened } from "./OneClass";
import { Projector } from "./Projector";
import { changeClass, saveClass, taught } from "./taught";

/** The lesson plans and the board are reached from several screens. Their arrows lead back to the one that she left. */
const back = { unit: "#/teach", board: "#/teach" };

/** `teach`, `teach/guide`, `teach/unit[/WEEK]`, `teach/board`, `teach/in/DATA` and `teach/ID[/SCREEN[/DETAIL]]`. */
export function Page({ path }: { path: string }) {
  const [, id, screen, detail] = path.split("/");
  useEffect(() => {
    scrollTo(0, 0);
    if (id === "unit") back.board = `#/${path}`;
    else if (id !== "board") back.unit = back.board = `#/${path}`;
  }, [path]);
  if (!id) return <Classes />;
  if (id === "guide") return <Guide />;
  if (id === "unit") return <UnitPlans week={screen} back={back.unit} />;
  if (id === "board") return <Board back={back.board} />;
  if (id === "in") return <HandInLink data={screen} />;
  if (!/^\w+$/.test(id)) return <Unopened problem={{ reason: "no-such-class", message: "" }} />;
  if (screen === "key" && detail) return <PrivateLink key={path} id={id} token={/^[\w-]*/.exec(detail)?.[0] ?? ""} />;
  const mine = taught.value.find((known) => known.id === id);
  if (mine) return <OneClass key={id} mine={mine} screen={screen} detail={detail} />;
  if (screen === "show" && settings.server) return <Projector id={id} />;
  return <Unopened problem={{ reason: "bad-token", message: "" }} />;
}

/** Keeps the private link's token if it is right, and takes it out of the address bar, which a projector may show. */
function PrivateLink({ id, token }: { id: string; token: string }) {
  const [problem, setProblem] = useState<Problem>();
  useEffect(() => {
    withRetry(() => getOverview({ id, token }), setProblem).then(
      ({ roster }) => {
        saveClass({ id, token, code: roster?.code ?? "" });
        changeClass(id, () => ({ token }));
        location.replace(`#/teach/${id}`);
      },
      (error: unknown) => setProblem(problemOf(error)),
    );
  }, [id, token]);
  return <Unopened problem={problem} />;
}
