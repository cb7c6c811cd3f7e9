/**
 * The selected point. Undo and other tabs replace the whole plan, so the point is found again in
 * each new one.
 */
import { distance } from "../geometry";
import type { Plan, Waypoint } from "../protocol";
import { findPoint, hasMark } from "./plan";

export class Selection {
  private point?: Waypoint;
  private index = -1;

  set(plan: Plan, point: Waypoint | undefined): void {
    this.point = point;
    this.index = point ? plan.points.indexOf(point) : -1;
  }

  pointIn(plan: Plan): Waypoint | undefined {
    const { point } = this;
    if (point && plan.points[this.index] !== point) this.set(plan, this.counterpart(plan, point));
    return this.point;
  }

  /** One step changes the name of a point or its place, so the other still identifies it. */
  private counterpart(plan: Plan, old: Waypoint): Waypoint | undefined {
    const atIndex = plan.points[this.index];
    if (!atIndex || hasMark(atIndex, "DELETED")) return findPoint(plan, old.name);
    const isSamePoint = atIndex.name === old.name || distance(atIndex.origin, old.origin) === 0;
    return isSamePoint ? atIndex : findPoint(plan, old.name);
  }
}
