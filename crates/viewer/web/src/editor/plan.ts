/** The changes that can be made to waypoints, whatever their layout. */
import { distance, raised, steps, towards, yawBetween } from "../geometry";
import type { Body, Place, Plan, Waypoint } from "../protocol";

/** A new point is this far above the floor, in game units. */
export const USUAL_HEIGHT = 32;

export function hasMark({ marks }: Waypoint, mark: string): boolean {
  return marks.split(" | ").includes(mark);
}

export function setMark(point: Waypoint, mark: string, isSet: boolean): void {
  const others = point.marks.split(" | ").filter((own) => own !== mark && own !== "");
  point.marks = [...others, ...(isSet ? [mark] : [])].join(" | ");
}

export function live(plan: Plan): Waypoint[] {
  return plan.points.filter((point) => !hasMark(point, "DELETED"));
}

export function named(plan: Plan, name: string | null | undefined): Waypoint | undefined {
  return plan.points.find((point) => point.name === name && !hasMark(point, "DELETED"));
}

export function add(plan: Plan, origin: Place): Waypoint {
  const taken = new Set(plan.points.map((point) => point.name));
  const name = (number: number): string => (plan.layout === "graph" ? "" : "p") + String(number);
  let number = plan.layout === "graph" ? plan.points.length : 1;
  while (taken.has(name(number))) number++;
  const point: Waypoint = {
    name: name(number),
    origin,
    targets: [],
    marks: "",
    item_code: 0,
    jump_speed: null,
    jump_height: null,
    angle: null,
    camp: null,
    navpoint: null,
    other_keys: [],
  };
  if (plan.layout === "navpoints") {
    point.navpoint = {
      onwards: [null, null],
      branch: null,
      branch_chances: [0.5, 0.5],
      is_one_way: false,
      radius: 64,
      notice_range: 2,
    };
  }
  plan.points.push(point);
  return point;
}

/** A graph's links and a navpoint's go both ways, unless they are a branch. */
export function link(plan: Plan, from: Waypoint, to: Waypoint, isBranch = false): void {
  if (from.navpoint) {
    if (isBranch) from.navpoint.branch = to.name;
    else from.navpoint.onwards[0] = to.name;
    if (to.navpoint) to.navpoint.onwards[1] ??= from.name;
  } else if (plan.layout === "graph") {
    from.targets = [...new Set([...from.targets, to.name])];
    if (!isBranch) to.targets = [...new Set([...to.targets, from.name])];
  } else {
    from.targets = [
      ...new Set(isBranch ? [...from.targets.slice(0, 1), to.name] : [to.name, ...from.targets.slice(1)]),
    ];
  }
}

/** Makes the links to the name `old` lead to `name`, or removes them. */
export function redirect(point: Waypoint, old: string, name: string | null): void {
  const swap = (target: string | null): string | null => (target === old ? name : target);
  point.targets = [...new Set(point.targets.map(swap))].filter((target) => target !== null);
  const { navpoint } = point;
  if (navpoint)
    [navpoint.onwards, navpoint.branch] = [
      [swap(navpoint.onwards[0]), swap(navpoint.onwards[1])],
      swap(navpoint.branch),
    ];
}

export function rename(plan: Plan, point: Waypoint, name: string): void {
  const old = point.name;
  if (named(plan, old) === point) for (const other of plan.points) redirect(other, old, name);
  point.name = name;
}

/** A pathway closes up over the gap. In a graph the record stays, so that the others keep their numbers. */
export function remove(plan: Plan, point: Waypoint): void {
  const onwards = plan.layout === "pathways" ? point.targets.find((target) => target !== point.name) : undefined;
  if (named(plan, point.name) === point) {
    for (const other of plan.points) redirect(other, point.name, onwards === other.name ? null : (onwards ?? null));
  }
  if (plan.layout === "graph") Object.assign(point, { marks: "DELETED", targets: [] });
  else plan.points.splice(plan.points.indexOf(point), 1);
}

/** A navpoint's `targets` only repeat its three links. */
export function tidy(plan: Plan): void {
  for (const point of plan.points) {
    const { navpoint } = point;
    if (navpoint)
      point.targets = [...new Set([...navpoint.onwards, navpoint.branch])].filter((target) => target !== null);
  }
}

export interface Jump {
  speed: number;
  height: number;
  angle: number;
}

/** The jump from one place to another, with the upward speed of a player's own where that gets high enough. */
export function jumpBetween(from: Place, to: Place, { jump, gravity }: Body): Jump {
  const rise = to[2] - from[2];
  const height = Math.ceil(Math.max(jump, Math.sqrt(2 * gravity * Math.max(rise + 1, 0))));
  const seconds = (height + Math.sqrt(height ** 2 - 2 * gravity * rise)) / gravity;
  return {
    speed: Math.max(1, Math.round(distance(from, raised(to, -rise)) / seconds)),
    height,
    angle: yawBetween(from, to),
  };
}

/** Why a player cannot make it, if they cannot. The width of their box lets them leave late and land early. */
export function objection({ speed, height }: Jump, body: Body): string | undefined {
  if (height > 1.15 * body.jump) return `too high (${height} upwards; a player has ${Math.round(body.jump)})`;
  return speed > 1.2 * body.speed ? `too far (speed ${speed}; a player has ${Math.round(body.speed)})` : undefined;
}

/** The flight until it has come down to the height `floor`. */
export function arc(from: Place, { speed, height, angle }: Jump, floor: number, gravity: number): Place[] {
  const seconds = (height + Math.sqrt(Math.max(0, height ** 2 - 2 * gravity * (floor - from[2])))) / gravity;
  return steps(16)
    .map((share) => share * seconds)
    .map((t) => raised(towards(from, angle, speed * t), (height - (gravity * t) / 2) * t));
}
