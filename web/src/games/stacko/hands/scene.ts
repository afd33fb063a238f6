/** A game by hand in 3D: it draws what the simulation reports, and plays recorded moves back. */
import { computed, effect, signal } from "@preact/signals";
import type { Vector2, Vector3 } from "three";
import type { StackoView } from "../../../host/types";
import { sound } from "../../../lib/sound";
import { t } from "../../../lib/texts";
import { ease, type Stage } from "../../../stage/stage";
import type { Animator } from "../../../table/playback";
import { BaseScene } from "../baseScene";
import { endOf, pointBy } from "../ends";
import { playClip, SLOW_MOTION } from "../fall";
import { blockAt, blocksOf, nameOf, placeOf, SLOTS } from "../layout";
import type { Feel, SimulationState, StorableEvent } from "../physics/messages";
import { clipOf } from "../physics/motion";
import { placeOfId, posesOf, setupOf } from "../physics/setup";
import { setPose, type Tower } from "../tower";
import { loadTower } from "../tray";
import { demandText } from "../words";
import { HandGestures } from "./gestures";
import { unpacked, type Snapshot } from "./stream";
import type { HandsTurn } from "./turn";

const CREAK_MS = 110;
/** A stream that has been silent for this long no longer says where the blocks are. */
const STALE_MS = 1500;
const GLIDE_MS = 90;
const BEFORE_FALL_MS = 1200;
const BUZZ_MS: Record<Feel, number> = { loose: 5, snug: 18, tight: 45 };

function buzz(ms: number): void {
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(ms);
}

export class HandsScene implements Animator<StackoView> {
  /** The elastic between the held block and the pointer. */
  readonly band = signal<{ from: Vector2; to: Vector2; strain: number } | null>(null);
  /** How the block last tested felt. */
  readonly felt = signal<Feel | null>(null);
  /** Where the block last touched is on the canvas: its end in the tower, and its middle once it is out. */
  readonly blockAt = computed((): Vector2 | undefined => {
    const { id = null, phase } = this.turn.report.value ?? {};
    if (id === null || !this.turn.inView.value || !this.base.drawings.value) return;
    const mesh = this.tower.meshById(id);
    return phase === "hovering" ? this.stage.project(mesh.position) : endOf(this.stage, mesh).at;
  });
  readonly stop: () => void;

  readonly base: BaseScene;
  private readonly tower: Tower;
  private readonly gestures: HandGestures;
  private readonly slots;
  private readonly landing;
  private view: StackoView | undefined;
  private readonly loading = signal(false);
  private creaked = 0;
  private clips = 0;
  /** The latest snapshot of a turn on another device. */
  private snapshot: (Snapshot & { ply: number; at: number }) | undefined;

  constructor(
    readonly stage: Stage,
    private readonly turn: HandsTurn,
  ) {
    this.base = new BaseScene(stage, turn.session);
    const tower = (this.tower = this.base.tower);
    this.gestures = new HandGestures(stage, tower, turn, (why) => this.refuse(`stacko.${why}`));
    this.base.listen(this.gestures);
    this.slots = SLOTS.map(() => tower.ghost());
    this.landing = tower.ghost();
    for (const slot of this.slots) slot.material.opacity = 0.15;
    Object.assign(this.landing.material, { opacity: 0.9 }).color.set("#ffd968");
    stage.scene.add(...this.slots, this.landing);
    stage.landmarks((name) => this.landmark(name));
    turn.onEvent = (news) => this.react(news);
    const stops = [
      effect(() => this.restyle()),
      effect(() => this.draw(turn.report.value)),
      effect(() => this.aim()),
      stage.pressed.subscribe((pressed) => pressed && turn.hurry()),
      turn.session.live.hand.subscribe((hand) => hand && this.mirror(hand)),
    ];
    this.stop = () => stops.forEach((stop) => stop());
  }

  show(view: StackoView): void {
    const opening = !this.view;
    this.view = view;
    this.clips++;
    const { board } = view;
    const meshes = blocksOf(board).map(({ block }) => this.tower.meshOf(block));
    if (board.last) this.tower.meshOf(board.last.block);
    this.tower.gauge(setupOf(board, []).thickness);
    const simulated = this.turn.running.peek()?.view.moves.length === view.moves.length;
    const streamed = this.snapshot?.ply === view.moves.length && performance.now() - this.snapshot.at < STALE_MS;
    if (!opening && (simulated || streamed || !this.gestures.ready)) return;
    this.snapshot = undefined;
    this.tower.pose(posesOf(board).flat());
    this.base.camera.frame(view);
    this.restyle();
    if (!opening || (view.version > 0 && board.hands?.poses) || view.moves.length) return;
    this.gestures.ready = false;
    const hurried = (): boolean =>
      this.stage.pressed.peek() || Boolean(this.turn.running.peek()?.byBot && this.turn.phase.peek() !== "free");
    this.loading.value = true;
    const loaded = (): void => {
      this.gestures.ready = true;
      this.loading.value = false;
    };
    void this.stage.hold(loadTower(this.stage, meshes, hurried).then(loaded));
  }

  async animate(_before: StackoView, after: StackoView): Promise<void> {
    const { sent } = this.turn;
    this.turn.sent = undefined;
    const playedHere = sent?.ply === after.moves.length && sent.move === after.moves.at(-1);
    const watched = this.snapshot?.ply === after.moves.length - 1 && this.snapshot.stage !== "underWay";
    this.snapshot = undefined;
    if (!playedHere && !watched) {
      this.base.camera.frame(after);
      await this.playBack(after, 1);
    }
    this.view = after;
    this.tower.pose(posesOf(after.board).flat());
    this.base.camera.frame(after);
  }

  replayFall(): void {
    if (this.view) void this.stage.hold(this.playBack(this.view, SLOW_MOTION));
  }

  private async playBack(view: StackoView, speed: number): Promise<void> {
    const clip = ++this.clips;
    const motion = await this.turn.session.api.motion(view.moves.length).catch(() => null);
    if (!motion) return;
    const start = speed === SLOW_MOTION ? Math.max((motion.fall ?? 0) - BEFORE_FALL_MS, 0) : 0;
    await playClip(this.stage, this.tower, clipOf(motion, start), speed, () => clip !== this.clips);
  }

  private draw(report: SimulationState | null): void {
    const hold = this.gestures.hold.value;
    const shown = report && this.turn.inView.value && this.gestures.ready ? report : null;
    [...this.slots, this.landing].forEach((ghost, index) => {
      const pose = index < SLOTS.length ? shown?.slots[index] : shown?.landing;
      ghost.visible = Boolean(pose);
      if (pose) setPose(ghost, pose);
    });
    if (shown) this.tower.pose(shown.frame.poses);
    const from = hold && shown?.phase === "pulling" && this.tower.meshById(hold.id).localToWorld(hold.point.clone());
    this.band.value = from ? { from: this.stage.project(from), to: hold.at, strain: shown.strain } : null;
    if (shown) this.playSounds(shown);
    this.stage.invalidate();
  }

  /** Follows a turn on another device, gliding from one message to the next. */
  private mirror({ ply, data, at }: { ply: number; data: number[]; at: number }): void {
    const { shown, current } = this.turn.session;
    const view = shown.peek();
    if (!this.view || !current.peek() || view.moves.length !== ply || !this.gestures.ready) return;
    const before = this.snapshot;
    const snapshot = (this.snapshot = { ...unpacked(data, view.board), ply, at });
    if (snapshot.stage === "falling") this.base.camera.showFall();
    const glide = (share: number): void => {
      if (snapshot === this.snapshot) this.tower.pose(before?.poses ?? snapshot.poses, snapshot.poses, share);
    };
    void this.stage.tween(GLIDE_MS, glide, ease.linear);
  }

  private playSounds({ frame, phase, strain }: SimulationState): void {
    if (frame.clatter > 0.1) sound.knock(frame.clatter);
    if (phase !== "pulling" || strain < 0.04 || performance.now() - this.creaked < CREAK_MS) return;
    this.creaked = performance.now();
    sound.creak(strain);
    if (this.turn.mine.peek()) buzz(Math.round(25 * strain));
  }

  /** Moves the camera close to the top while a block is laid, and back when the tower falls. */
  private aim(): void {
    const [phase, view] = [this.turn.phase.value, this.view];
    const { camera } = this.base;
    if (phase !== "free") this.felt.value = null;
    if (!view || !this.turn.inView.value) return;
    if (phase === "falling") camera.showFall();
    else if ((phase === "carrying" || phase === "hovering") && this.turn.mine.peek()) camera.showTop();
    else if (phase === "free") camera.frame(view);
    else if (phase === "settling") sound.knock(0.6);
  }

  private restyle(): void {
    const { session, report, drawn, phase, inView, mine } = this.turn;
    const view = session.shown.value;
    const active = inView.value && (drawn.value || phase.value === "pulling" || phase.value === "testing");
    const id = active ? report.peek()?.id : this.gestures.pointedAt.value;
    const place = typeof id === "number" ? placeOfId(view.board, id) : null;
    const owed = mine.value && drawn.value && phase.value === "free" && place;
    this.base.waiting.value = !this.loading.value && phase.value === "free" && !drawn.value;
    const choices = mine.value && !drawn.value ? view.legal.filter((move) => !move.endsWith("!")) : [];
    const takeable = owed ? [owed] : choices.map((move) => nameOf(placeOf(move)));
    this.base.restyle(view, new Set(takeable), [place]);
  }

  private react(news: StorableEvent): void {
    const mine = this.turn.mine.peek();
    if (news.kind === "felt") {
      this.felt.value = news.feel;
      if (news.feel === "loose") sound.slide();
      else sound.creak(news.feel === "snug" ? 0.5 : 0.9);
      if (mine) buzz(BUZZ_MS[news.feel]);
    } else if (news.kind === "barred") this.refuse("stacko.no-match");
    else if (news.kind === "drawn") sound.tick();
    else if (news.kind === "toppled") buzz(200);
  }

  private refuse(key: string): void {
    const { session } = this.turn;
    sound.refuse();
    const detail = t(`${key}-why`, { demand: demandText(session.shown.peek().board.demand) });
    session.flash({ title: t(key), detail, tone: "refusal" });
  }

  /**
   * `7b` is the end of that place's block which faces the camera, and `7b 2 0.5` lies two units further out and half
   * aside. `slot 0` is the first free slot, and `held` is under the hovering block.
   */
  private landmark(name: string): Vector3 | undefined {
    const [place = "", ...numbers] = name.split(" ");
    if (place === "slot") return this.slots[Number(numbers[0])]?.position;
    if (place === "held")
      return this.tower
        .meshById(this.turn.report.peek()?.id ?? 0)
        .position.clone()
        .setY(this.slots[0]?.position.y ?? 0);
    const block = this.view && blockAt(this.view.board, placeOf(place));
    return block && pointBy(endOf(this.stage, this.tower.meshOf(block)), ...numbers.map(Number));
  }
}
