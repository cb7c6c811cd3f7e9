/** Draws the selected bot's route, view cone, beliefs, guesses and chosen place in the level. */
import { playerColour } from "../colours";
import { alongYaw, distance, fractions, raised, toVector } from "../geometry";
import type { Match, Pose } from "../match";
import type { Belief, ChosenPlace, Mind } from "../protocol";
import { LineBatch } from "./line-batch";
import type { Viewport } from "./viewport";

export const ROUTE_COLOUR = "#ffc857";
export const BELIEF_COLOUR = "#ff6b81";
export const GUESS_COLOUR = "#c77dff";
export const PLACE_COLOUR = "#7dffb0";
const REJECTED_PLACE_COLOUR = "#5f8a74";
const PLACE_RADIUS = 18;
const BELIEF_ERROR_COLOUR = "#a04858";

const RING_HEIGHT_ABOVE_FLOOR = 3;
const ROUTE_HEIGHT_ABOVE_FLOOR = 8;
const SELECTION_RADIUS = 28;
const GUESS_RADIUS = 9;
const VIEW_CONE_LENGTH = 260;
const VIEW_CONE_SEGMENTS = 16;
const BELIEF_SIZE = 24;
const TARGET_BELIEF_SIZE = 34;
/** A belief that is nearer than this to the truth counts as right. */
export const BELIEF_TOLERANCE = 48;

export class BotOverlay extends LineBatch {
  constructor(
    private readonly viewport: Viewport,
    private readonly match: Match,
  ) {
    super({ width: 2.5, hiddenOpacity: 0.35 });
  }

  update(isFirstPerson: boolean): void {
    const player = this.match.selectedPlayer;
    const pose = player && this.match.pose(player);
    const mind = player && this.match.minds[player.id];
    if (player && pose && mind) {
      this.drawMind(mind, pose);
      if (!isFirstPerson) this.drawViewCone(pose, mind.cone, playerColour(player));
    }
    this.flush();
  }

  private drawMind(mind: Mind, pose: Pose): void {
    const origin = pose.origin.toArray();
    const ringHeight = this.match.feetOffset + RING_HEIGHT_ABOVE_FLOOR;
    const routeHeight = this.match.feetOffset + ROUTE_HEIGHT_ABOVE_FLOOR;
    const route = [origin, ...mind.route].map((position) => raised(position, routeHeight));
    this.ring(raised(origin, ringHeight), SELECTION_RADIUS, "white");
    this.arrow(route, ROUTE_COLOUR);
    for (const guess of mind.guesses) {
      this.ring(raised(guess, ringHeight), GUESS_RADIUS, GUESS_COLOUR);
    }
    for (const belief of mind.beliefs) this.drawBelief(belief, belief.player === mind.target);
    if (mind.place) this.drawChosenPlace(mind.place, ringHeight);
  }

  private drawChosenPlace({ purpose, best, others }: ChosenPlace, ringHeight: number): void {
    for (const other of others) {
      this.ring(raised(other.at, ringHeight), GUESS_RADIUS, REJECTED_PLACE_COLOUR);
    }
    const centre = raised(best.at, ringHeight);
    this.ring(centre, PLACE_RADIUS, PLACE_COLOUR);
    this.viewport.addLabel(toVector(centre), purpose, PLACE_COLOUR);
  }

  private drawViewCone(pose: Pose, coneDegrees: number, colour: string): void {
    const eye = pose.eye.toArray();
    const firstYaw = pose.yaw - coneDegrees / 2;
    const rim = fractions(VIEW_CONE_SEGMENTS).map((fraction) =>
      alongYaw(eye, firstYaw + fraction * coneDegrees, VIEW_CONE_LENGTH),
    );
    this.path([eye, ...rim, eye], colour);
  }

  private drawBelief(belief: Belief, isTarget: boolean): void {
    this.diamond(belief.at, isTarget ? TARGET_BELIEF_SIZE : BELIEF_SIZE, BELIEF_COLOUR);
    const enemy = this.match.player(belief.player);
    if (!enemy?.at || distance(belief.at, enemy.at) < BELIEF_TOLERANCE) return;
    this.path([belief.at, enemy.at], BELIEF_ERROR_COLOUR);
    this.viewport.addLabel(
      toVector(raised(belief.at, BELIEF_SIZE)),
      `${enemy.name}?`,
      BELIEF_COLOUR,
    );
  }
}
