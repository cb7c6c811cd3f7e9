/** The short-lived lines of hitscan shots and missile trails. */
import type { Connection } from "../connection";
import { raised } from "../geometry";
import type { Match } from "../match";
import type { Snapshot, Vec3 } from "../protocol";
import { LineBatch } from "./line-batch";

/** This is game time, so a tracer stays while the match is paused. */
const LIFETIME_SECONDS = 0.12;
/** A shot is drawn from a little below the eye, or the shooter would see it end on. */
const MUZZLE_DROP = 6;
const SHOT_COLOUR = "#fff3b0";
const MISSILE_TRAIL_COLOUR = "#ff9a4d";

interface Tracer {
  from: Vec3;
  to: Vec3;
  time: number;
  colour: string;
}

export class Tracers extends LineBatch {
  private tracers: Tracer[] = [];

  constructor(
    private readonly match: Match,
    connection: Connection,
  ) {
    super({ width: 2, hiddenOpacity: 0 });
    connection.on("snapshot", (snapshot) => this.receiveSnapshot(snapshot));
  }

  update(): void {
    for (const { from, to, colour } of this.tracers) this.path([from, to], colour);
    this.flush();
  }

  private receiveSnapshot({ t: time, shots, things }: Snapshot): void {
    this.tracers = this.tracers.filter(
      (tracer) => tracer.time <= time && time - tracer.time < LIFETIME_SECONDS,
    );
    for (const { from, to } of shots) {
      this.tracers.push({ from: raised(from, -MUZZLE_DROP), to, time, colour: SHOT_COLOUR });
    }
    for (const missile of things.filter((thing) => thing.kind === "missile")) {
      const from = this.match.previousPosition(missile);
      if (from) this.tracers.push({ from, to: missile.at, time, colour: MISSILE_TRAIL_COLOUR });
    }
  }
}
