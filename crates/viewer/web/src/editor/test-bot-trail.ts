/** Draws the first seconds of a test bot's path, and says whether it has got to a next point. */
import type { Connection } from "../connection";
import { notify } from "../dom";
import { distance } from "../geometry";
import type { Snapshot, Vec3, Waypoint } from "../protocol";
import { LineBatch } from "../scene/line-batch";

const MAX_RUN_SECONDS = 12;
/** A bot on level ground has reached a point within this. Any other has to come twice as near. */
const MIN_ARRIVAL_RADIUS = 48;

interface TestRun {
  player: number;
  goals: Waypoint[];
  trail: Vec3[];
  startTime?: number;
}

export class TestBotTrail extends LineBatch {
  /** The next test bot is expected to reach one of these points. */
  nextGoals: Waypoint[] = [];
  private run?: TestRun;

  constructor(connection: Connection) {
    super({ width: 3, hiddenOpacity: 0.5 });
    connection.on("dropped", ({ player }) => {
      this.run = { player, goals: this.nextGoals, trail: [] };
    });
    connection.on("snapshot", (snapshot) => {
      if (this.run) this.advance(this.run, snapshot);
    });
  }

  private advance(run: TestRun, snapshot: Snapshot): void {
    const bot = snapshot.players.find(({ id }) => id === run.player);
    if (!bot) return;
    run.startTime ??= snapshot.t;
    const seconds = snapshot.t - run.startTime;
    const isAlive = bot.at !== null;
    const reached = run.goals.find((goal) => bot.at !== null && isAtGoal(goal, run.trail, bot.at));
    const hasArrived = reached !== undefined;
    if (bot.at) run.trail.push(bot.at);
    this.path(run.trail, "white");
    this.flush();

    const isOver = hasArrived || !isAlive || seconds >= MAX_RUN_SECONDS;
    if (!isOver) return;
    this.run = undefined;
    if (run.goals.length === 0) return;
    const goalNames = reached?.name ?? run.goals.map(({ name }) => name).join(" or ");
    const outcome = `${bot.name} ${describeOutcome(hasArrived, isAlive)} ${goalNames}`;
    notify(`${outcome} after ${seconds.toFixed(1)} s, along the white line.`, !hasArrived);
  }
}

function isAtGoal(goal: Waypoint, trail: Vec3[], position: Vec3): boolean {
  const radius = Math.max(MIN_ARRIVAL_RADIUS, goal.navpoint?.radius ?? 0);
  const isOnLevelGround = position[2] === trail.at(-1)?.[2];
  return distance(position, goal.origin) < (isOnLevelGround ? radius : radius / 2);
}

function describeOutcome(hasArrived: boolean, isAlive: boolean): string {
  if (hasArrived) return "reached";
  return isAlive ? "has not reached" : "died on the way to";
}
