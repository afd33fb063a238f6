/** What both Stacko scenes have: the tower, the seat markers, and a camera that keeps them in view. */
import type { StackoView } from "../../host/types";
import type { Stage } from "../../stage/stage";
import type { Session } from "../../table/session";
import { hintedParts } from "./hinted";
import { BLOCK, blockAt, blocksOf, nameOf, topLevel } from "./layout";
import { HintMarks } from "./marks";
import { SeatMarkers } from "./seatMarkers";
import { Tower } from "./tower";

/** Room over the top level for a block that is being carried. */
const HEADROOM = 1.3;

export class BaseScene {
  readonly tower: Tower;
  private readonly places: SeatMarkers;
  private readonly marks = new HintMarks();
  /** The camera's elevation before it closed in on the top. */
  private elevation: number | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly session: Session<StackoView>,
    onDraw?: () => void,
  ) {
    const { options, seats } = session.shown.peek();
    Object.assign(stage.orbit, { azimuth: 0.72, elevation: 0.27 });
    this.tower = new Tower(options.match === "off");
    this.places = new SeatMarkers(seats.length, stage.orbit.azimuth - 1.25);
    stage.scene.add(this.tower, this.places, this.marks);
    stage.beforeDraw = () => {
      this.places.face(stage.orbit.azimuth);
      onDraw?.();
    };
  }

  /** `fallen` may be known before the view says so. */
  frame({ board }: StackoView, ms?: number, fallen = board.last?.to === null): void {
    const height = topLevel(board) * BLOCK.height + HEADROOM;
    this.stage.frame(
      fallen ? { height: height / 2, radius: Math.max(height / 2, 4.5) } : { height, radius: 3.3 },
      ms,
      this.elevation,
    );
    this.elevation = undefined;
  }

  /** Looks down on the top of the tower, until the next `frame`. */
  closeIn({ board }: StackoView): void {
    this.elevation ??= this.stage.orbit.elevation;
    this.stage.frame({ base: topLevel(board) * BLOCK.height - 3, height: 4.5, radius: 3.8 }, 600, 0.8);
  }

  /** Shows whose turn it is and any hint, and makes the blocks at `takeable` places stand out. */
  restyle(view: StackoView, takeable: ReadonlySet<string>, glowing: (string | null)[]): void {
    const { board, seats } = view;
    const marked = takeable.size === 1 || (takeable.size > 0 && board.demand.colour !== null);
    for (const { place, block } of blocksOf(board)) {
      const name = nameOf(place);
      this.tower.restyle(block.id, !marked ? "plain" : takeable.has(name) ? "lit" : "dim", glowing.includes(name));
    }
    const { from, to } = hintedParts(this.session);
    const hinted = from && blockAt(board, from);
    this.marks.point(hinted && this.tower.meshOf(hinted), to);
    const names = seats.map((_, seat) => this.session.name(seat));
    this.places.update(names, view.to_move, board.direction);
    this.stage.invalidate();
  }
}
