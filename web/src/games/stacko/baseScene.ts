/** What both Stacko scenes have: the tower, the seat markers, and a camera that keeps them in view. */
import { computed, signal } from "@preact/signals";
import type { StackoView } from "../../host/types";
import type { Gestures } from "../../stage/input";
import type { Stage } from "../../stage/stage";
import { movesHere } from "../../table/seating";
import type { Session } from "../../table/session";
import { Approach } from "./approach";
import { TowerCamera } from "./camera";
import { hintedParts } from "./hinted";
import { blockAt, blocksOf, nameOf } from "./layout";
import { lessonOf, type Lesson } from "./lesson";
import { HintMarks } from "./marks";
import { SeatMarkers } from "./seatMarkers";
import { Tower } from "./tower";

export class BaseScene {
  readonly tower: Tower;
  readonly camera: TowerCamera;
  /** Counts the drawings, so that what lies over the stage can follow the camera. */
  readonly drawings = signal(0);
  /** Whether the tower stands ready and no block is chosen. */
  readonly waiting = signal(false);
  /** Each player's first pull is shown to them, unless the coach is pointing at a block. */
  readonly lesson = computed((): Lesson | null => {
    const { shown, myTurn, hinted } = this.session;
    const first = shown.value.to_move !== null && !shown.value.movers.includes(shown.value.to_move);
    const wanted = first && myTurn.value && !hinted.value && this.waiting.value && !this.stage.pressed.value;
    return wanted && this.drawings.value ? lessonOf(this.stage, this.tower, shown.value, this.camera.near) : null;
  });

  private readonly places: SeatMarkers;
  private readonly marks = new HintMarks();

  constructor(
    private readonly stage: Stage,
    private readonly session: Session<StackoView>,
    onDraw?: () => void,
  ) {
    const { options, seats } = session.shown.peek();
    this.tower = new Tower(options.match === "off");
    this.camera = new TowerCamera(stage, this.tower);
    this.places = new SeatMarkers(seats.length, stage.orbit.azimuth - 1.25);
    stage.scene.add(this.tower, this.places, this.marks);
    stage.beforeDraw = () => {
      this.camera.follow();
      this.places.face(stage.orbit.azimuth);
      onDraw?.();
      this.drawings.value++;
    };
  }

  /** Gives the stage's pointers to `gestures`, once a finger is close enough to use them. */
  listen(gestures: Required<Gestures>): void {
    const myTurn = (): boolean => movesHere(this.session.shown.peek());
    this.stage.gestures = new Approach(this.stage, this.tower, this.camera, gestures, myTurn);
  }

  /** Shows whose turn it is and any hint, and makes the blocks at `takeable` places stand out. */
  restyle(view: StackoView, takeable: ReadonlySet<string>, glowing: (string | null)[]): void {
    const { board, players } = view;
    const marked = takeable.size === 1 || (takeable.size > 0 && board.demand.colour !== null);
    for (const { place, block } of blocksOf(board)) {
      const name = nameOf(place);
      this.tower.restyle(block.id, !marked ? "plain" : takeable.has(name) ? "lit" : "dim", glowing.includes(name));
    }
    const { from, to } = hintedParts(this.session);
    const hinted = from && blockAt(board, from);
    this.marks.point(hinted && this.tower.meshOf(hinted), to);
    const people = players.map(({ colour }, seat) => ({ name: this.session.name(seat), colour }));
    this.places.update(people, view.to_move, board.direction);
    this.stage.invalidate();
  }
}
