/** What a click does with each of the editor's tools. */
import { yawBetween } from "../geometry";
import type { Body, Place, Plan, Waypoint } from "../protocol";
import { add, jumpBetween, link, live, named, objection, redirect, setMark } from "./plan";

export interface Click {
  plan: Plan;
  body: Body;
  selected?: Waypoint;
  /** The point that was clicked, and where one would stand on the floor that was. */
  point?: Waypoint;
  place?: Place;
}

export interface EditingTool {
  name: string;
  key: string;
  /** With no point selected, and with one. */
  help: [string, string];
  /** Returns the point to select. */
  click(click: Click): Waypoint | undefined;
}

function linking(isBranch: boolean): EditingTool["click"] {
  return ({ plan, selected, point }) => {
    if (!selected || !point || point === selected) return point;
    if (selected.targets.includes(point.name)) redirect(selected, point.name, null);
    else link(plan, selected, point, isBranch);
    return isBranch ? selected : point;
  };
}

export const SELECT: EditingTool = {
  name: "Select",
  key: "V",
  help: [
    "Click a point to see its settings, or pick another tool.",
    "Drag the point to move it; with Shift, up and down. Delete removes it.",
  ],
  click: ({ point }) => point,
};

export const JUMP: EditingTool = {
  name: "Jump",
  key: "J",
  help: [
    "Click where the bot takes off: a point, or the floor.",
    "Click where it lands: a point, or the floor. If the arc is red, a bot may fall short.",
  ],
  click({ plan, body, selected, point, place }) {
    const clicked = point ?? (place && add(plan, place));
    if (!selected || !clicked || clicked === selected) return clicked;
    if (plan.layout === "pathways") {
      const { speed, height, angle } = jumpBetween(selected.origin, clicked.origin, body);
      if (!point) [clicked.targets, clicked.item_code] = [selected.targets, selected.item_code];
      Object.assign(selected, { jump_speed: speed, jump_height: height, angle, targets: [clicked.name] });
    } else {
      link(plan, selected, clicked, plan.layout === "graph");
      setMark(selected, "JUMP", plan.layout === "graph");
    }
    return selected;
  },
};

/** What there is to know of the jump just made at `start`, which led to `before` until then. */
export function reviewJump(plan: Plan, body: Body, start: Waypoint, before: string[]): [string, isProblem: boolean] {
  const end = named(plan, start.targets.at(-1));
  const problem = end && objection(jumpBetween(start.origin, end.origin, body), body);
  const lost = before.filter((name) => !start.targets.includes(name) && !end?.targets.includes(name));
  const isLedTo = live(plan).some((point) => point.targets.includes(start.name));
  const remarks = [
    problem ? `The jump is made, but a bot may fall short: it is ${problem}.` : "The jump is made.",
    lost.length > 0 && `It replaces the way to ${lost.join(" and ")}, which Undo brings back.`,
    !isLedTo && `No link leads to ${start.name} yet, so only a bot that comes upon it takes it.`,
    "Save keeps it, and Test bot tries it.",
  ];
  return [remarks.filter(Boolean).join(" "), problem !== undefined];
}

export const TOOLS: EditingTool[] = [
  SELECT,
  {
    name: "Add",
    key: "N",
    help: [
      "Click the floor to add a point.",
      "Click the floor for the next point, which is linked from this one. Esc ends the chain.",
    ],
    click({ plan, selected, point, place }) {
      const next = point ?? (place && add(plan, place));
      if (next && selected && next !== selected) {
        if (!point && plan.layout === "pathways")
          [next.targets, next.item_code] = [selected.targets.slice(0, 1), selected.item_code];
        link(plan, selected, next);
      }
      return next;
    },
  },
  {
    name: "Link",
    key: "L",
    help: [
      "Click the point that the link starts at.",
      "Click the point that it leads to. If they are linked already, that is undone.",
    ],
    click: linking(false),
  },
  {
    name: "Branch",
    key: "B",
    help: [
      "Click the point that gets a second way on.",
      "Click where the branch leads. In a graph it is a one-way link.",
    ],
    click: linking(true),
  },
  JUMP,
  {
    name: "Camp",
    key: "C",
    help: [
      "Click the point from which a bot goes to camp.",
      "Click the floor where it camps. It faces back towards the point.",
    ],
    click({ selected, point, place }) {
      if (point || !selected || !place) return point;
      Object.assign(selected, { camp: place, angle: yawBetween(place, selected.origin) });
      setMark(selected, "CAMP", true);
      return selected;
    },
  },
];
