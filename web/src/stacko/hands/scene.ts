/** A game by hand in 3D: it draws what the simulation reports, and plays recorded moves back. */
import { effect, signal } from "@preact/signals";
import { Vector3, type Vector2 } from "three";
import type { StackoView } from "../../api/types";
import { sound } from "../../app/sound";
import { t } from "../../app/texts";
import { ease, type Stage } from "../../stage/stage";
import type { Actor } from "../../table/playback";
import { playFilm, SLOW_MOTION } from "../fall";
import { BLOCK, blockAt, blocksOf, nameOf, placeOf, SLOTS } from "../layout";
import type { Feel, News, Report } from "../physics/messages";
import { filmOf } from "../physics/motion";
import { placeOfId, posesOf, setupOf } from "../physics/setup";
import { Setting } from "../setting";
import { setPose, type Tower } from "../tower";
import { loadTower } from "../tray";
import { demandText } from "../words";
import { Fingers } from "./fingers";
import { unpacked, type Glimpse } from "./stream";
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

export class HandsScene implements Actor<StackoView> {
  /** The elastic between the held block and the pointer. */
  readonly band = signal<{ from: Vector2; to: Vector2; strain: number } | null>(null);
  /** How the block last tested felt, and where to say so. */
  readonly felt = signal<{ feel: Feel; at: Vector2 } | null>(null);
  readonly stop: () => void;

  private readonly setting: Setting;
  private readonly tower: Tower;
  private readonly fingers: Fingers;
  private readonly slots;
  private readonly landing;
  private view: StackoView | undefined;
  private creaked = 0;
  private films = 0;
  /** The last that was seen of a turn on another device. */
  private glimpse: (Glimpse & { ply: number; at: number }) | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly turn: HandsTurn,
  ) {
    this.setting = new Setting(stage, turn.session);
    const tower = (this.tower = this.setting.tower);
    this.fingers = stage.gestures = new Fingers(stage, tower, turn, (why) => this.refuse(`stacko.${why}`));
    this.slots = SLOTS.map(() => tower.ghost());
    this.landing = tower.ghost();
    for (const slot of this.slots) slot.material.opacity = 0.15;
    Object.assign(this.landing.material, { opacity: 0.9 }).color.set("#ffd968");
    stage.scene.add(...this.slots, this.landing);
    stage.landmarks((name) => this.landmark(name));
    turn.onNews = (news) => this.react(news);
    const stops = [
      effect(() => this.dress()),
      effect(() => this.draw(turn.report.value)),
      effect(() => this.aim()),
      turn.session.company.hand.subscribe((hand) => hand && this.mirror(hand)),
    ];
    this.stop = () => stops.forEach((stop) => stop());
  }

  show(view: StackoView): void {
    const opening = !this.view;
    this.view = view;
    this.films++;
    const { board } = view;
    const meshes = blocksOf(board).map(({ block }) => this.tower.meshOf(block));
    if (board.last) this.tower.meshOf(board.last.block);
    this.tower.gauge(setupOf(board, []).thickness);
    const simulated = this.turn.running.peek()?.view.moves.length === view.moves.length;
    const streamed = this.glimpse?.ply === view.moves.length && performance.now() - this.glimpse.at < STALE_MS;
    if (!opening && (simulated || streamed || !this.fingers.ready)) return;
    this.glimpse = undefined;
    this.tower.pose(posesOf(board).flat());
    this.setting.frame(view, opening ? 0 : undefined);
    this.dress();
    if (!opening || (view.version > 0 && board.hands?.poses) || view.moves.length) return;
    this.fingers.ready = false;
    const hurried = (): boolean =>
      this.fingers.touched || Boolean(this.turn.running.peek()?.byBot && this.turn.phase.peek() !== "free");
    void this.stage.hold(loadTower(this.stage, meshes, hurried).then(() => void (this.fingers.ready = true)));
  }

  async act(_before: StackoView, after: StackoView): Promise<void> {
    const { sent } = this.turn;
    this.turn.sent = undefined;
    const playedHere = sent?.ply === after.moves.length && sent.move === after.moves.at(-1);
    const watched = this.glimpse?.ply === after.moves.length - 1 && this.glimpse.stage !== "underWay";
    this.glimpse = undefined;
    if (!playedHere && !watched) {
      this.setting.frame(after, 1500);
      await this.playBack(after, 1);
    }
    this.view = after;
    this.tower.pose(posesOf(after.board).flat());
    this.setting.frame(after);
  }

  replayFall(): void {
    if (this.view) void this.stage.hold(this.playBack(this.view, SLOW_MOTION));
  }

  private async playBack(view: StackoView, speed: number): Promise<void> {
    const film = ++this.films;
    const motion = await this.turn.session.api.motion(view.moves.length).catch(() => null);
    if (!motion) return;
    const start = speed === SLOW_MOTION ? Math.max((motion.fall ?? 0) - BEFORE_FALL_MS, 0) : 0;
    await playFilm(this.stage, this.tower, filmOf(motion, start), speed, () => film !== this.films);
  }

  private draw(report: Report | null): void {
    const hold = this.fingers.hold.value;
    const shown = report && this.turn.inView.value && this.fingers.ready ? report : null;
    [...this.slots, this.landing].forEach((ghost, index) => {
      const pose = index < SLOTS.length ? shown?.slots[index] : shown?.landing;
      ghost.visible = Boolean(pose);
      if (pose) setPose(ghost, pose);
    });
    if (shown) this.tower.pose(shown.frame.poses);
    const from = hold && shown?.phase === "pulling" && this.tower.meshById(hold.id).localToWorld(hold.point.clone());
    this.band.value = from ? { from: this.stage.project(from), to: hold.at, strain: shown.strain } : null;
    if (shown) this.voice(shown);
    this.stage.invalidate();
  }

  /** Follows a turn on another device, gliding from one message to the next. */
  private mirror({ ply, data, at }: { ply: number; data: number[]; at: number }): void {
    const { shown, current } = this.turn.session;
    const view = shown.peek();
    if (!this.view || !current.peek() || view.moves.length !== ply || !this.fingers.ready) return;
    const before = this.glimpse;
    const glimpse = (this.glimpse = { ...unpacked(data, view.board), ply, at });
    if (glimpse.stage === "falling" && before?.stage !== "falling") this.setting.frame(view, 1200, true);
    const glide = (share: number): void => {
      if (glimpse === this.glimpse) this.tower.pose(before?.poses ?? glimpse.poses, glimpse.poses, share);
    };
    void this.stage.tween(GLIDE_MS, glide, ease.linear);
  }

  private voice({ frame, phase, strain }: Report): void {
    if (frame.clatter > 0.1) sound.knock(frame.clatter);
    if (phase !== "pulling" || strain < 0.04 || performance.now() - this.creaked < CREAK_MS) return;
    this.creaked = performance.now();
    sound.creak(strain);
    if (this.turn.mine.peek()) buzz(Math.round(25 * strain));
  }

  /** The camera helps with the laying, and stands back from a fall. */
  private aim(): void {
    const [phase, view] = [this.turn.phase.value, this.view];
    if (phase !== "free") this.felt.value = null;
    if (!view || !this.turn.inView.value) return;
    if (phase === "falling") this.setting.frame(view, 1200, true);
    else if (phase === "carrying" && this.turn.mine.peek()) this.setting.closeIn(view);
    else if (phase === "free") this.setting.frame(view);
    else if (phase === "settling") sound.knock(0.6);
  }

  private dress(): void {
    const { session, report, drawn, phase, inView, mine } = this.turn;
    const view = session.shown.value;
    const active = inView.value && (drawn.value || phase.value === "pulling" || phase.value === "testing");
    const id = active ? report.peek()?.id : this.fingers.pointedAt.value;
    const place = typeof id === "number" ? placeOfId(view.board, id) : null;
    const owed = mine.value && drawn.value && phase.value === "free" && place;
    const choices = mine.value && !drawn.value ? view.legal.filter((move) => !move.endsWith("!")) : [];
    const takeable = owed ? [owed] : choices.map((move) => nameOf(placeOf(move)));
    this.setting.dress(view, new Set(takeable), [place]);
  }

  private react(news: News): void {
    const mine = this.turn.mine.peek();
    if (news.kind === "felt") {
      const at = mine ? this.fingers.tappedAt : this.stage.project(this.tower.meshById(news.id).position);
      this.felt.value = { feel: news.feel, at };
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
   * `7b` is the end of that place's block which faces the camera, and `7b 2` lies two units further out. `slot 0` is
   * the first free slot, and `held` is under the hovering block.
   */
  private landmark(name: string): Vector3 | undefined {
    const [place = "", number = "0"] = name.split(" ");
    if (place === "slot") return this.slots[Number(number)]?.position;
    if (place === "held")
      return this.tower
        .meshById(this.turn.report.peek()?.id ?? 0)
        .position.clone()
        .setY(this.slots[0]?.position.y ?? 0);
    const block = this.view && blockAt(this.view.board, placeOf(place));
    if (!block) return;
    const mesh = this.tower.meshOf(block);
    const axis = new Vector3(1, 0, 0).applyQuaternion(mesh.quaternion);
    const out =
      (BLOCK.length / 2 - 0.05 + Number(number)) * Math.sign(axis.dot(this.stage.camera.position.clone().setY(0)));
    return mesh.position.clone().addScaledVector(axis, out);
  }
}
