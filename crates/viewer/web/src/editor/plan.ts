/** The changes that can be made to waypoints, whatever their layout. */
import type { Body, Navpoint, Plan, Vec3, Waypoint } from "../protocol";
import { jumpBetween } from "./jump";

/** A new point is this far above the floor, in game units. */
export const NEW_POINT_HEIGHT = 32;
const MARK_SEPARATOR = " | ";
const NEW_NAVPOINT: Navpoint = {
  onwards: [null, null],
  branch: null,
  branch_chances: [0.5, 0.5],
  is_one_way: false,
  radius: 64,
  notice_range: 2,
};

export function hasMark(point: Waypoint, mark: string): boolean {
  return point.marks.split(MARK_SEPARATOR).includes(mark);
}

export function setMark(point: Waypoint, mark: string, isSet: boolean): void {
  const marks = point.marks.split(MARK_SEPARATOR).filter((other) => other !== mark && other !== "");
  if (isSet) marks.push(mark);
  point.marks = marks.join(MARK_SEPARATOR);
}

/** Returns the points that have not been deleted. */
export function livePoints(plan: Plan): Waypoint[] {
  return plan.points.filter((point) => !hasMark(point, "DELETED"));
}

export function findPoint(plan: Plan, name: string | null | undefined): Waypoint | undefined {
  return plan.points.find((point) => point.name === name && !hasMark(point, "DELETED"));
}

export function addPoint(plan: Plan, origin: Vec3): Waypoint {
  const point: Waypoint = {
    name: unusedName(plan),
    origin,
    targets: [],
    marks: "",
    item_code: 0,
    jump_speed: null,
    jump_height: null,
    angle: null,
    camp: null,
    navpoint: plan.layout === "navpoints" ? structuredClone(NEW_NAVPOINT) : null,
    other_keys: [],
  };
  plan.points.push(point);
  return point;
}

/** A graph's points are named by their index, and the others `p1`, `p2` and so on. */
function unusedName(plan: Plan): string {
  const usedNames = new Set(plan.points.map((point) => point.name));
  const isGraph = plan.layout === "graph";
  const prefix = isGraph ? "" : "p";
  let number = isGraph ? plan.points.length : 1;
  while (usedNames.has(`${prefix}${number}`)) number++;
  return `${prefix}${number}`;
}

/** A graph's links and a navpoint's go both ways, unless they are a branch. */
export function link(plan: Plan, from: Waypoint, to: Waypoint, isBranch: boolean = false): void {
  if (from.navpoint) {
    if (isBranch) from.navpoint.branch = to.name;
    else from.navpoint.onwards[0] = to.name;
    if (to.navpoint) to.navpoint.onwards[1] ??= from.name;
  } else if (plan.layout === "graph") {
    from.targets = distinctNames([...from.targets, to.name]);
    if (!isBranch) to.targets = distinctNames([...to.targets, from.name]);
  } else if (isBranch) {
    from.targets = distinctNames([...from.targets.slice(0, 1), to.name]);
  } else {
    from.targets = distinctNames([to.name, ...from.targets.slice(1)]);
  }
}

/** Makes a point's links to `oldName` lead to `newName`, or removes them if that is null. */
export function redirect(point: Waypoint, oldName: string, newName: string | null): void {
  const replace = (name: string | null): string | null => (name === oldName ? newName : name);
  point.targets = distinctNames(point.targets.map(replace));
  const { navpoint } = point;
  if (!navpoint) return;
  navpoint.onwards = [replace(navpoint.onwards[0]), replace(navpoint.onwards[1])];
  navpoint.branch = replace(navpoint.branch);
}

/** Sets a pathway's point to the jump that lands at another. */
export function fitJump(takeOff: Waypoint, landing: Waypoint, body: Body): void {
  const jump = jumpBetween(takeOff.origin, landing.origin, body);
  takeOff.jump_speed = jump.speed;
  takeOff.jump_height = jump.upwardSpeed;
  takeOff.angle = jump.angle;
}

/** The jumps that start or end at the point are worked out again. */
export function movePoint(plan: Plan, point: Waypoint, origin: Vec3, body: Body): void {
  if (origin.join() === point.origin.join()) return;
  point.origin = origin;
  for (const takeOff of livePoints(plan).filter(({ jump_speed }) => jump_speed)) {
    const landing = findPoint(plan, takeOff.targets[0]);
    if (landing && [takeOff, landing].includes(point)) fitJump(takeOff, landing, body);
  }
}

export function renamePoint(plan: Plan, point: Waypoint, name: string): void {
  if (isLinkTarget(plan, point)) {
    for (const other of plan.points) redirect(other, point.name, name);
  }
  point.name = name;
}

/** A pathway closes up over the gap. A graph keeps the record, so the others keep their numbers. */
export function removePoint(plan: Plan, point: Waypoint): void {
  const nextName = point.targets.find((target) => target !== point.name) ?? null;
  const successor = plan.layout === "pathways" ? nextName : null;
  if (isLinkTarget(plan, point)) {
    for (const other of plan.points) {
      redirect(other, point.name, successor === other.name ? null : successor);
    }
  }
  if (plan.layout === "graph") {
    point.marks = "DELETED";
    point.targets = [];
  } else {
    plan.points.splice(plan.points.indexOf(point), 1);
  }
}

/** Sets each navpoint's `targets`, which only repeat its three links. */
export function syncNavpointTargets(plan: Plan): void {
  for (const point of plan.points) {
    const { navpoint } = point;
    if (navpoint) point.targets = distinctNames([...navpoint.onwards, navpoint.branch]);
  }
}

/** Of two points with one name, links lead only to the first. */
function isLinkTarget(plan: Plan, point: Waypoint): boolean {
  return findPoint(plan, point.name) === point;
}

function distinctNames(names: (string | null)[]): string[] {
  return [...new Set(names)].filter((name) => name !== null);
}
