/** Ties the lint's findings to the points that they are about, and words them. */
import { SEVERITY_COLOURS } from "../colours";
import { createElement, withColour } from "../dom";
import { distance } from "../geometry";
import type { Finding, Plan, Waypoint } from "../protocol";
import { livePoints } from "./plan";

const SEVERITY_ORDER = Object.keys(SEVERITY_COLOURS);

export function gravestFirst<Item extends Pick<Finding, "severity">>(items: Item[]): Item[] {
  const rank = ({ severity }: Item): number => SEVERITY_ORDER.indexOf(severity);
  return items.toSorted((first, second) => rank(first) - rank(second));
}

/** Two points may have one name, so the finding's place decides between them. */
export function pointOf(plan: Plan, { name, at }: Finding): Waypoint | undefined {
  const namesakes = livePoints(plan).filter((point) => point.name === name);
  namesakes.sort((first, second) => distance(first.origin, at) - distance(second.origin, at));
  return namesakes[0];
}

export function findingsAt(
  plan: Plan,
  point: Waypoint | undefined,
  findings: Finding[],
): Finding[] {
  if (!point) return [];
  const named = findings.filter(({ name }) => name === point.name);
  return gravestFirst(named.filter((finding) => pointOf(plan, finding) === point));
}

export function describeFinding({
  kind,
  severity,
  name,
  message,
  remedy,
}: Finding): (Node | string)[] {
  const heading = withColour(createElement("b", {}, kind), SEVERITY_COLOURS[severity]);
  return [heading, ` ${name}: ${message} `, createElement("small", {}, remedy)];
}
