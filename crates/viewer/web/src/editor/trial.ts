import type { Connection } from "../connection";
import { notify } from "../dom";
import { distance } from "../geometry";
import type { Place, Snapshot, Waypoint } from "../protocol";
import { Strokes } from "../scene/strokes";

const SECONDS = 12;
/** From a point, for a bot on level ground to count as being there. Any other has to come twice as near. */
const NEAR = 48;

interface Run {
  player: number;
  goal?: Waypoint;
  trail: Place[];
  started?: number;
}

/** Draws the first seconds of a test bot's way, and says whether it has got to the next point. */
export class Trial extends Strokes {
  /** For the next bot that is dropped. */
  goal?: Waypoint;
  private run?: Run;

  constructor(connection: Connection) {
    super(3, 0.5);
    connection.on("dropped", ({ player }) => (this.run = { player, goal: this.goal, trail: [] }));
    connection.on("snapshot", (snapshot) => this.run && this.follow(this.run, snapshot));
  }

  private follow(run: Run, { t, players }: Snapshot): void {
    const bot = players.find(({ id }) => id === run.player);
    if (!bot) return;
    const { goal, trail } = run;
    const seconds = t - (run.started ??= t);
    const reach = Math.max(NEAR, goal?.navpoint?.radius ?? 0) / (bot.at?.[2] === trail.at(-1)?.[2] ? 1 : 2);
    if (bot.at) trail.push(bot.at);
    this.path(trail, "white");
    this.show();
    const hasArrived = bot.at && goal && distance(bot.at, goal.origin) < reach;
    if (!hasArrived && bot.at && seconds < SECONDS) return;
    this.run = undefined;
    if (!goal) return;
    const outcome = hasArrived ? "reached" : bot.at ? "has not reached" : "died on the way to";
    notify(`${bot.name} ${outcome} ${goal.name} after ${seconds.toFixed(1)} s, along the white line.`, !hasArrived);
  }
}
