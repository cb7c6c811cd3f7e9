import { MathUtils, Vector3 } from "three";
import type { Connection } from "./connection";
import { distance, vector } from "./geometry";
import type { Happening, Layout, Mind, Place, Player, Snapshot } from "./protocol";

const TEAM_COLOURS = { red: "#ff5d5d", blue: "#58a6ff" };
const PLAYER_COLOURS = ["#ff7b54", "#4dd4ff", "#9dff5c", "#ff6ad5", "#ffd93d", "#b18cff", "#3dffc5", "#ff5d73"];
const CHANGES_KEPT = 9;
/** Anything that has moved further than this between snapshots was teleported. */
const LONGEST_GLIDE = 160;

type Change = Extract<Happening, { kind: "behaviour" }>;

export function teamColour(team: Player["team"]): string | undefined {
  return team ? TEAM_COLOURS[team] : undefined;
}

export function colourOf({ id, team }: Player): string {
  return teamColour(team) ?? PLAYER_COLOURS[id % PLAYER_COLOURS.length] ?? "white";
}

/** What the page knows of the match, and whom the user has chosen to look at. */
export class Match {
  layout?: Layout;
  now?: Snapshot;
  before?: Snapshot;
  minds: Record<number, Mind | undefined> = {};
  /** Newest first, by player. */
  readonly changes = new Map<number, Change[]>();
  chosen?: number;
  /** When the newest snapshot came, and how long after the one before it. */
  private arrival = { at: 0, gap: 1 };

  constructor(connection: Connection) {
    connection.on("layout", (layout) => (this.layout = layout));
    connection.on("minds", ({ minds }) => (this.minds = minds));
    connection.on("snapshot", (snapshot) => {
      [this.before, this.now] = [this.now, snapshot];
      const at = performance.now();
      this.arrival = { at, gap: MathUtils.clamp(at - this.arrival.at, 1, 150) };
    });
    connection.on("event", (event) => {
      if (event.kind === "rewind") this.changes.clear();
      if (event.kind !== "behaviour") return;
      this.changes.set(event.player, [event, ...(this.changes.get(event.player) ?? [])].slice(0, CHANGES_KEPT));
    });
  }

  get time(): number {
    return this.now?.t ?? 0;
  }

  get players(): Player[] {
    return this.now?.players ?? [];
  }

  player(id: number | null | undefined): Player | undefined {
    return this.players.find((player) => player.id === id);
  }

  chooseNext(): void {
    const ids = this.players.map((player) => player.id);
    this.chosen = ids.find((id) => id > (this.chosen ?? -1)) ?? ids[0];
  }

  /** Between the last two snapshots, so that motion is smooth at any rate of them. */
  glide(from: Place | null | undefined, to: Place): Vector3 {
    return from && distance(from, to) < LONGEST_GLIDE ? vector(from).lerp(vector(to), this.share) : vector(to);
  }

  /** Nothing while the player is dead or unseen. */
  pose(player: Player): { at: Vector3; eye: Vector3; pitch: number; yaw: number } | undefined {
    if (!player.at) return undefined;
    const earlier = this.before?.players.find(({ id }) => id === player.id) ?? player;
    const at = this.glide(earlier.at, player.at);
    const turn = MathUtils.euclideanModulo(player.view[1] - earlier.view[1] + 180, 360) - 180;
    return {
      at,
      eye: at.clone().setZ(at.z + (this.layout?.body.eyes[Number(player.crouched)] ?? 0)),
      pitch: MathUtils.lerp(earlier.view[0], player.view[0], this.share),
      yaw: earlier.view[1] + turn * this.share,
    };
  }

  private get share(): number {
    return Math.min(1, (performance.now() - this.arrival.at) / this.arrival.gap);
  }
}
