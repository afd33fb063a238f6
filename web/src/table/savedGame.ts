/** A saved game is a record with two more keys, `bots` and `table`. docs/programmers/records.md describes them. */
import * as v from "valibot";
import { BOT_LEVELS, type GameRecord, type TableRequest } from "../host/types";
import { dated, saveJson } from "../lib/saving";
import { Person, personIn } from "./players";
import type { Session } from "./session";

const orNone = <T>(schema: v.GenericSchema<unknown, T>) => v.fallback(v.optional(schema), undefined);

const Extras = v.object({
  bots: orNone(v.array(orNone(v.picklist(BOT_LEVELS)))),
  table: orNone(
    v.object({
      players: orNone(v.array(orNone(v.omit(Person, ["name"])))),
      clock: orNone(v.number()),
      /** The half-made move, which the host checks, and the number of moves before it. */
      turn: orNone(v.looseObject({ ply: v.number() })),
    }),
  ),
});

export async function saveGame({ api, game, latest }: Session): Promise<void> {
  const record = await api.record();
  const view = latest.peek();
  const turn = view.over ? undefined : game.turnOf?.(view);
  const table = {
    players: view.seats.map((_, seat) => ({ ...personIn(view, seat), name: undefined })),
    clock: view.clock?.seconds,
    turn: Object.values(turn ?? {}).some(Boolean) ? { ...turn, ply: view.moves.length } : undefined,
  };
  saveJson(dated(record.game, "json"), { ...record, bots: view.seats.map((seat) => seat.bot), table });
}

/** The table at which a saved game goes on. */
export function tableFor(record: GameRecord): TableRequest {
  const { bots, table } = v.parse(Extras, record);
  const { ply, ...turn } = table?.turn ?? { ply: undefined };
  const seats = record.players.map((name, seat) => {
    const bot = bots?.[seat];
    return { ...(bot ? { bot } : { name }), ...table?.players?.[seat] };
  });
  // A program that plays on from the file keeps its unknown keys, so the half-made move may be an old one.
  const current = ply === record.moves.length && !record.end;
  return { record: { ...record, table: undefined }, seats, clock: table?.clock, turn: current ? turn : undefined };
}
