/** With no server, shows a pupil's answers as QR codes for the teacher to scan, and as a link. */
import { useEffect, useState } from "preact/hooks";
import { TEMPORARY } from "../../host/client";
import { packHandIn } from "../../host/pupils";
import { t } from "../../lib/texts";
import { LinkField } from "../../table/people/Invite";
import { Alert } from "../../ui/Alert";
import { Button, IconButton } from "../../ui/Icon";
import { RouteCode } from "../../ui/scan/RouteCode";
import { useAddress } from "../../ui/useAddress";
import { useLoad } from "../../ui/useLoad";
import { pupilWords } from "./entering";
import { folderName, markAnswers, unsentIn, type Answer, type Folder } from "./folders";
import { given } from "./sender";

const TURN_MS = 1500;

interface Props {
  folder: Folder;
  onClose: () => void;
}

export function HandIn({ folder, onClose }: Props) {
  // The answers are fixed here, so that only those that were shown are marked as received.
  const [answers, setAnswers] = useState(() => unsentIn(folder));
  const received = (): void => {
    markAnswers(folderName(folder), answers, "received");
    onClose();
  };
  return (
    <div class="pupil-sheet pupil-hand-in">
      <h2>{t(answers.length ? "pupil.show-teacher" : "pupil.all-in")}</h2>
      {answers.length > 0 && <Packed key={answers.length} {...{ folder, answers }} onReceived={received} />}
      {answers.length < folder.answers.length && (
        <button onClick={() => setAnswers(folder.answers)}>{t("pupil.everything")}</button>
      )}
    </div>
  );
}

function Packed({ folder, answers, onReceived }: { folder: Folder; answers: Answer[]; onReceived: () => void }) {
  const { classId, number, token } = folder;
  const { opened, problem } = useLoad(() => packHandIn(classId, number, token, answers.map(given)), TEMPORARY);
  const { address } = useAddress();
  if (!opened) return problem ? <Alert text={pupilWords(problem)} /> : <p role="status">{t("section.opening")}</p>;
  const link = `${address}#/teach/in/${opened.link}`;
  // If the sheet is closed or fails, the link can still be copied.
  const share = (): void => void navigator.share({ url: link }).catch(console.warn);
  return (
    <>
      <Codes codes={opened.codes} />
      <Button class="primary" icon="check" label={t("pupil.received")} onClick={onReceived} />
      <p class="note">{t("pupil.or-link", { count: answers.length })}</p>
      {"share" in navigator && <Button icon="open" label={t("pupil.share")} onClick={share} />}
      <LinkField link={link} label={t("pupil.link")} />
    </>
  );
}

function Codes({ codes }: { codes: string[] }) {
  const [shown, setShown] = useState(0);
  const [paused, setPaused] = useState(false);
  const turn = (by: number): void => setShown((now) => (now + by + codes.length) % codes.length);
  useEffect(() => {
    if (paused) return;
    const timer = setInterval(() => turn(1), TURN_MS);
    return () => clearInterval(timer);
  }, [paused]);
  const step = (by: number): void => {
    setPaused(true);
    turn(by);
  };
  const place = t("pupil.part", { part: shown + 1, parts: codes.length });
  return (
    <div class="pupil-codes" data-part={shown + 1} data-parts={codes.length}>
      <RouteCode route={`teach/in/${codes[shown]}`} label={t("pupil.qr", { place })} />
      {codes.length > 1 && (
        <div>
          <IconButton icon="previous" label={t("pupil.code-before")} onClick={() => step(-1)} />
          <strong>{place}</strong>
          <IconButton icon="next" label={t("pupil.code-after")} onClick={() => step(1)} />
          <button onClick={() => setPaused(!paused)}>{t(paused ? "pupil.resume" : "pupil.pause")}</button>
        </div>
      )}
    </div>
  );
}
