/**
 * The selected point. Undo and other tabs replace the whole plan, so the point is found again in
 * each new one.
 */
import { distance } from "../geometry";
import type { Plan, Waypoint } from "../protocol";
import { livePoints } from "./plan";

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

  /** One step adds or removes points, or else changes a point's name or place. */
  private counterpart(plan: Plan, old: Waypoint): Waypoint | undefined {
    const hasSameName = ({ name }: Waypoint): boolean => name === old.name;
    const hasSamePlace = ({ origin }: Waypoint): boolean => distance(origin, old.origin) === 0;
    const points = livePoints(plan);
    const unchanged = points.find((point) => hasSameName(point) && hasSamePlace(point));
    if (unchanged) return unchanged;
    const atIndex = plan.points[this.index];
    const isSamePoint =
      atIndex && points.includes(atIndex) && (hasSameName(atIndex) || hasSamePlace(atIndex));
    return isSamePoint ? atIndex : points.find(hasSameName);
  }
}
