/** A game of Angles for two pupils at one device, whose moves count in the class's report. */
import { useEffect, useRef } from "preact/hooks";
import { explain, TEMPORARY } from "../../host/client";
import type { Nickname, Pairs } from "../../host/types";
import { t } from "../../lib/texts";
import { Emblems } from "../../table/PlayerFace";
import { useLoad } from "../../ui/useLoad";
import { Table } from "../table/TablePage";
import { movesOf, type PairMove } from "./moves";
import { openPairTable } from "./pairTable";

export type PairPlayer = Nickname;

interface Props {
  settings: Pairs;
  players: [PairPlayer, PairPlayer];
  /** Where the way back to the game is stored. */
  storageKey: string;
  /** After a reload, it hears again of the present game's earlier moves. */
  onMove: (player: 0 | 1, move: PairMove) => void;
  onClose: () => void;
}

export function PairsGame(props: Props) {
  const { settings, players, storageKey, onClose } = props;
  const latest = useRef(props);
  latest.current = props;
  const leave = (): void => latest.current.onClose();
  const { opened, problem, reopen } = useLoad(() => openPairTable(settings, players, storageKey, leave), TEMPORARY);

  useEffect(() => {
    if (!opened) return;
    const { pupils, seed } = opened.kept;
    const told = new Set<string>();
    return opened.table.session.latest.subscribe((view) => {
      for (const [person, move] of movesOf(view, seed)) {
        const key = `${move.go} ${move.number}`;
        if (told.has(key)) continue;
        told.add(key);
        const { players, onMove } = latest.current;
        onMove(players[0].number === pupils[person] ? 0 : 1, move);
      }
    });
  }, [opened]);

  if (!opened) {
    return (
      <main class="waiting">
        <p role="status">{problem ? explain(problem) : t("table.opening")}</p>
        {problem && <button onClick={onClose}>{t("section.back")}</button>}
      </main>
    );
  }
  const emblems = opened.kept.pupils.map((pupil) => players.find(({ number }) => number === pupil)?.emoji ?? "");
  return (
    <Emblems.Provider value={emblems}>
      <Table {...opened.table} onOutdated={reopen} />
    </Emblems.Provider>
  );
}
