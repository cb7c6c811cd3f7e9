/** What a click does with each of the editor's tools. */
import { yawBetween } from "../geometry";
import type { Body, Plan, Vec3, Waypoint } from "../protocol";
import { jumpBetween, jumpProblem } from "./jump";
import { addPoint, fitJump, link, livePoints, redirect, setMark } from "./plan";

export interface Click {
  plan: Plan;
  body: Body;
  selected?: Waypoint;
  /** This is the point under the pointer. */
  point?: Waypoint;
  /** A new point on the floor under the pointer would be here. */
  position?: Vec3;
}

export interface EditingTool {
  name: string;
  key: string;
  help: string;
  helpWithSelection: string;
  /** Changes the plan, and returns the point to select. */
  click(click: Click): Waypoint | undefined;
}

export const SELECT_TOOL: EditingTool = {
  name: "Select",
  key: "V",
  help: "Click a point to see its settings, or pick another tool.",
  helpWithSelection: "Drag the point to move it; with Shift, up and down. Delete removes it.",
  click: ({ point }) => point,
};

const ADD_TOOL: EditingTool = {
  name: "Add",
  key: "N",
  help: "Click the floor to add a point.",
  helpWithSelection:
    "Click the floor for the next point, which is linked from this one. Esc ends the chain.",
  click: extendChain,
};

const LINK_TOOL: EditingTool = {
  name: "Link",
  key: "L",
  help: "Click the point that the link starts at.",
  helpWithSelection:
    "Click the point that it leads to. If they are linked already, that is undone.",
  click: (click) => toggleLink(click, false),
};

const BRANCH_TOOL: EditingTool = {
  name: "Branch",
  key: "B",
  help: "Click the point that gets a second way on.",
  helpWithSelection: "Click where the branch leads. In a graph it is a one-way link.",
  click: (click) => toggleLink(click, true),
};

export const JUMP_TOOL: EditingTool = {
  name: "Jump",
  key: "J",
  help: "Click where the bot takes off: a point, or the floor.",
  helpWithSelection:
    "Click where it lands: a point, or the floor. If the arc is red, a bot may fall short.",
  click: addJump,
};

const CAMP_TOOL: EditingTool = {
  name: "Camp",
  key: "C",
  help: "Click the point from which a bot goes to camp.",
  helpWithSelection: "Click the floor where it camps. It faces back towards the point.",
  click: setCamp,
};

export const TOOLS = [SELECT_TOOL, ADD_TOOL, LINK_TOOL, BRANCH_TOOL, JUMP_TOOL, CAMP_TOOL];

/** Returns the point that was clicked, or else adds one on the floor that was. */
function clickedOrNewPoint({ plan, point, position }: Click): Waypoint | undefined {
  if (point) return point;
  return position ? addPoint(plan, position) : undefined;
}

function extendChain(click: Click): Waypoint | undefined {
  const { plan, selected } = click;
  const next = clickedOrNewPoint(click);
  if (!selected || !next || next === selected) return next;
  const isNewPoint = !click.point;
  if (isNewPoint && plan.layout === "pathways") {
    next.targets = selected.targets.slice(0, 1);
    next.item_code = selected.item_code;
  }
  link(plan, selected, next);
  return next;
}

function toggleLink({ plan, selected, point }: Click, isBranch: boolean): Waypoint | undefined {
  if (!selected || !point || point === selected) return point;
  if (selected.targets.includes(point.name)) redirect(selected, point.name, null);
  else link(plan, selected, point, isBranch);
  return isBranch ? selected : point;
}

function addJump(click: Click): Waypoint | undefined {
  const { plan, body, selected: takeOff } = click;
  const landing = clickedOrNewPoint(click);
  if (!takeOff || !landing || landing === takeOff) return landing;
  if (plan.layout !== "pathways") {
    const isGraph = plan.layout === "graph";
    link(plan, takeOff, landing, isGraph);
    setMark(takeOff, "JUMP", isGraph);
    return takeOff;
  }
  const isNewPoint = !click.point;
  if (isNewPoint) {
    landing.targets = takeOff.targets;
    landing.item_code = takeOff.item_code;
  }
  fitJump(takeOff, landing, body);
  takeOff.targets = [landing.name];
  return takeOff;
}

function setCamp({ selected, point, position }: Click): Waypoint | undefined {
  if (point || !selected || !position) return point;
  selected.camp = position;
  selected.angle = yawBetween(position, selected.origin);
  setMark(selected, "CAMP", true);
  return selected;
}

interface JumpReview {
  text: string;
  isProblem: boolean;
}

/** Describes the jump just made from `takeOff`, which led to `previousTargets` until then. */
export function reviewJump(
  plan: Plan,
  body: Body,
  takeOff: Waypoint,
  landing: Waypoint,
  previousTargets: string[],
): JumpReview {
  if (takeOff.navpoint) {
    return { text: "A navpoint holds no jump, so the two are only linked.", isProblem: false };
  }
  const problem = jumpProblem(jumpBetween(takeOff.origin, landing.origin, body), body);
  const lostTargets = previousTargets.filter(
    (name) => !takeOff.targets.includes(name) && !landing.targets.includes(name),
  );
  const isLinkedTo = livePoints(plan).some((point) => point.targets.includes(takeOff.name));

  const sentences = [
    problem ? `The jump is made, but a bot may fall short: it is ${problem}.` : "The jump is made.",
  ];
  if (lostTargets.length > 0) {
    sentences.push(`It replaces the way to ${lostTargets.join(" and ")}, which Undo brings back.`);
  }
  if (!isLinkedTo) {
    sentences.push(
      `No link leads to ${takeOff.name} yet, so only a bot that comes upon it takes it.`,
    );
  }
  sentences.push("Save keeps it, and Test bot tries it.");
  return { text: sentences.join(" "), isProblem: problem !== undefined };
}
