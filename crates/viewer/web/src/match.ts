/** What the page knows of the match, and which player the user has selected. */
import { MathUtils, type Vector3 } from "three";
import type { Connection } from "./connection";
import { distance, raisedVector, shortestTurn, toVector } from "./geometry";
import type { Layout, Mind, Player, Session, Snapshot, Thing, Vec3 } from "./protocol";

/** Anything that has moved further than this between snapshots was teleported. */
const MAX_INTERPOLATED_DISTANCE = 160;
const MIN_SNAPSHOT_INTERVAL_MILLISECONDS = 1;
const MAX_SNAPSHOT_INTERVAL_MILLISECONDS = 150;

/** Where a player is drawn in this frame. */
export interface Pose {
  origin: Vector3;
  eye: Vector3;
  pitch: number;
  yaw: number;
}

export class Match {
  layout?: Layout;
  snapshot?: Snapshot;
  previousSnapshot?: Snapshot;
  minds: Record<number, Mind | undefined> = {};
  session?: Session;
  selectedId?: number;
  /** The person who plays is shown here, ahead of the snapshots. */
  prediction?: { player: number; origin: Vector3 };
  private snapshotArrivalMilliseconds = 0;
  private snapshotIntervalMilliseconds = MIN_SNAPSHOT_INTERVAL_MILLISECONDS;

  constructor(connection: Connection) {
    connection.on("layout", (layout) => {
      this.layout = layout;
    });
    connection.on("minds", ({ minds }) => {
      this.minds = minds;
    });
    connection.on("snapshot", (snapshot) => this.receiveSnapshot(snapshot));
    connection.on("event", (event) => {
      if (event.kind === "rewind") this.minds = {};
    });
    connection.on("session", (session) => {
      this.session = session;
    });
  }

  get time(): number {
    return this.snapshot?.t ?? 0;
  }

  get players(): Player[] {
    return this.snapshot?.players ?? [];
  }

  get selectedPlayer(): Player | undefined {
    return this.player(this.selectedId);
  }

  /** The height of a player's feet above their origin, which is zero or negative. */
  get feetOffset(): number {
    return this.layout?.body.feet ?? 0;
  }

  get bodyHeight(): number {
    return this.layout?.body.size[2] ?? 0;
  }

  /** Returns where the selected player is, or where they have died. */
  get selectedPosition(): Vector3 | undefined {
    const player = this.selectedPlayer;
    if (player?.died_at) return toVector(player.died_at);
    return player && this.pose(player)?.origin;
  }

  playerNamed(name: string): Player | undefined {
    return this.players.find((player) => player.name === name);
  }

  player(id: number | undefined): Player | undefined {
    return this.players.find((player) => player.id === id);
  }

  weaponName(id: number | null): string {
    if (id === null) return "";
    return this.layout?.weapons[id] ?? "";
  }

  selectNext(): void {
    const ids = this.players.map((player) => player.id);
    const currentId = this.selectedId ?? -1;
    this.selectedId = ids.find((id) => id > currentId) ?? ids[0];
  }

  deselect(): void {
    this.selectedId = undefined;
  }

  /** Returns where a thing was in the previous snapshot. */
  previousPosition({ kind, id }: Thing): Vec3 | undefined {
    const things = this.previousSnapshot?.things;
    return things?.find((thing) => thing.kind === kind && thing.id === id)?.at;
  }

  /** Blends a position between the last two snapshots, so that motion is smooth at any rate. */
  interpolate(previous: Vec3 | null | undefined, current: Vec3): Vector3 {
    if (previous && distance(previous, current) < MAX_INTERPOLATED_DISTANCE) {
      return toVector(previous).lerp(toVector(current), this.interpolationFraction);
    }
    return toVector(current);
  }

  /** Returns a player's interpolated pose, or nothing while they are dead or unseen. */
  pose(player: Player): Pose | undefined {
    if (!player.at) return undefined;
    const previous = this.previousSnapshot?.players.find(({ id }) => id === player.id) ?? player;
    const predicted = this.prediction?.player === player.id ? this.prediction.origin : undefined;
    const origin = predicted ?? this.interpolate(previous.at, player.at);
    const [standingEyeHeight, crouchingEyeHeight] = this.layout?.body.eyes ?? [0, 0];
    const [previousPitch, previousYaw] = previous.view;
    const [pitch, yaw] = player.view;
    const fraction = this.interpolationFraction;
    return {
      origin,
      eye: raisedVector(origin, player.crouched ? crouchingEyeHeight : standingEyeHeight),
      pitch: MathUtils.lerp(previousPitch, pitch, fraction),
      yaw: previousYaw + shortestTurn(previousYaw, yaw) * fraction,
    };
  }

  private get interpolationFraction(): number {
    const ageMilliseconds = performance.now() - this.snapshotArrivalMilliseconds;
    return Math.min(1, ageMilliseconds / this.snapshotIntervalMilliseconds);
  }

  private receiveSnapshot(snapshot: Snapshot): void {
    this.previousSnapshot = this.snapshot;
    this.snapshot = snapshot;
    const now = performance.now();
    this.snapshotIntervalMilliseconds = MathUtils.clamp(
      now - this.snapshotArrivalMilliseconds,
      MIN_SNAPSHOT_INTERVAL_MILLISECONDS,
      MAX_SNAPSHOT_INTERVAL_MILLISECONDS,
    );
    this.snapshotArrivalMilliseconds = now;
  }
}
