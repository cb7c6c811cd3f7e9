/** Works out where a waypoint goes while it is dragged. */
import { Plane, type Ray, Vector2, Vector3 } from "three";
import { rounded } from "../geometry";
import type { Vec3 } from "../protocol";
import type { Floors } from "../scene/floors";
import { NEW_POINT_HEIGHT } from "./plan";

/** The floor is sampled at this spacing, in game units. */
const STRIDE = 8;
/**
 * The floor of one storey rises or falls by at most this in a stride: a stair, with some slope
 * besides.
 */
const MAX_STEP_HEIGHT = 26;
/**
 * A point that is higher than this above the floor is in the air or in water, and keeps its height.
 */
const MAX_STANDING_HEIGHT = 72;
/**
 * Near the horizon a pixel spans any distance, so one move of the mouse goes no further than this.
 */
const MAX_MOVE = 4096;
/** A slope takes the point from under the pointer, so it is aimed again this many times. */
const AIMING_PASSES = 3;

/**
 * Drags a point along its own storey. The floor that the pointer is over may be one that hides the
 * point, so the point is walked to the pointer, up and down ramps and stairs.
 */
export class StoreyDrag {
  private readonly position: Vector2;
  private readonly heightAboveFloor: number;
  private readonly isStanding: boolean;
  /**
   * The height of the storey's floor. It is kept over a gap, so that the point comes up again on
   * the far side.
   */
  private storeyHeight: number;

  constructor(
    private readonly floors: Floors,
    [x, y, z]: Vec3,
  ) {
    this.position = new Vector2(x, y);
    const clearance = z - (floors.highestBelow(this.position, z) ?? -Infinity);
    this.isStanding = clearance <= MAX_STANDING_HEIGHT;
    this.heightAboveFloor = this.isStanding ? clearance : NEW_POINT_HEIGHT;
    this.storeyHeight = z - this.heightAboveFloor;
  }

  /** Returns the point's new place, for the ray through the pointer. */
  follow(ray: Ray): Vec3 {
    for (let pass = 0; pass < AIMING_PASSES; pass++) {
      const level = new Plane(new Vector3(0, 0, 1), -(this.storeyHeight + this.heightAboveFloor));
      const aim = ray.intersectPlane(level, new Vector3());
      if (aim) this.walkTo(new Vector2(aim.x, aim.y));
    }
    const floor = this.floors.highestBelow(this.position, this.storeyHeight + MAX_STEP_HEIGHT);
    const support = this.isStanding && floor !== undefined ? floor : this.storeyHeight;
    return rounded(new Vector3(this.position.x, this.position.y, support + this.heightAboveFloor));
  }

  private walkTo(goal: Vector2): void {
    const start = this.position.clone();
    const distance = start.distanceTo(goal);
    if (distance > MAX_MOVE) return;
    const nearby = this.floors.along(start, goal);
    const strides = Math.ceil(distance / STRIDE);
    for (let stride = 1; stride <= strides; stride++) {
      this.position.lerpVectors(start, goal, stride / strides);
      const floor = nearby.highestBelow(this.position, this.storeyHeight + MAX_STEP_HEIGHT);
      if (floor !== undefined && floor >= this.storeyHeight - MAX_STEP_HEIGHT) {
        this.storeyHeight = floor;
      }
    }
  }
}
