/**
 * The settings of a point as the fields of a form: what each shows, and what a new value does to
 * the point.
 */
import type { Body, Navpoint, Vec3, Plan, Waypoint } from "../protocol";
import { findPoint, hasMark, livePoints, movePoint, renamePoint, setMark } from "./plan";

/** fragmind refuses an edit beyond these limits too. */
const MAX_COORDINATE = 262_144;
const MAX_SETTING = 99_999;
/** As a link, this name means that a pathway ends. */
const END_OF_PATHWAY = "-";
const NAVPOINT_TEAMS = ["British", "American"];
const NOTICE_RANGES: Choice[] = [
  ["0", "melee"],
  ["1", "medium range"],
  ["2", "long range"],
];

const MARKS = {
  pathways: { SWIM: "swim here", PRESS: "floor button", CAMP: "camp", MAY_END: "may end here" },
  graph: {
    JUMP: "jump",
    CROUCH: "crouch",
    DUCK_JUMP: "duck jump",
    LADDER: "ladder",
    LIFT: "lift",
    DOOR: "door",
    HEALTH: "health",
    ARMOUR: "armour",
    WEAPON: "weapon",
    AMMO: "ammo",
    ITEM: "item",
    SNIPER: "sniper",
    AIM: "aim marker",
    DEFEND: "defend",
    FLAG: "flag",
    FLAG_GOAL: "flag goal",
    TEAM_ONLY: "one team only",
    TEAM_1: "the second team",
  },
  navpoints: {},
};

export type Choice = [value: string, text: string];

/** `apply` changes the point, or throws a `RefusedValue`. A label is unique within a form. */
export type Field = { label: string } & (
  | { kind: "text" | "number"; value: string; apply: (value: string) => void }
  | { kind: "choice"; value: string; choices: Choice[]; apply: (value: string) => void }
  | { kind: "switch"; value: boolean; apply: (isOn: boolean) => void }
);

/** A value that a field cannot take. Its message is for the user. */
export class RefusedValue extends Error {}

/** `items` are the codes and names of the items that a pathway can lead to. */
export function fieldsOf(
  plan: Plan,
  point: Waypoint,
  body: Body,
  items: [number, string][],
): Field[] {
  const links = point.navpoint ? navpointFields(plan, point.navpoint) : [targetsField(plan, point)];
  return [
    nameField(plan, point),
    placeField("at", point.origin, (origin) => movePoint(plan, point, origin, body)),
    ...links,
    ...(plan.layout === "pathways" ? pathwayFields(point, items) : []),
    ...Object.entries(MARKS[plan.layout]).map(([mark, label]) => markField(point, mark, label)),
  ];
}

function nameField(plan: Plan, point: Waypoint): Field {
  const apply = (name: string): void => {
    if (name === point.name) return;
    if (name === "" || name === END_OF_PATHWAY || findPoint(plan, name)) {
      throw new RefusedValue(`A point needs a name of its own, which “${name}” is not.`);
    }
    renamePoint(plan, point, name);
  };
  return { kind: "text", label: "name", value: point.name, apply };
}

function targetsField(plan: Plan, point: Waypoint): Field {
  const apply = (text: string): void => {
    const names = parseNames(plan, text);
    point.targets = names.filter((name) => name !== END_OF_PATHWAY);
    if (plan.layout === "pathways") setMark(point, "MAY_END", names.includes(END_OF_PATHWAY));
  };
  const names = hasMark(point, "MAY_END") ? [...point.targets, END_OF_PATHWAY] : point.targets;
  return { kind: "text", label: "leads to", value: names.join(", "), apply };
}

/** Commas part the names. Spaces do so too, but only between names that the points have. */
function parseNames(plan: Plan, text: string): string[] {
  const isKnown = (name: string): boolean =>
    name === END_OF_PATHWAY || findPoint(plan, name) !== undefined;
  if (isKnown(text)) return [text];
  const parts = text.split(",").map((part) => part.trim());
  return parts
    .filter((part) => part !== "")
    .flatMap((part) => {
      const words = part.split(/\s+/);
      return !isKnown(part) && words.every(isKnown) ? words : [part];
    });
}

function markField(point: Waypoint, mark: string, label: string): Field {
  const apply = (isOn: boolean): void => {
    setMark(point, mark, isOn);
    if (mark === "CAMP") point.camp = isOn ? [...point.origin] : null;
  };
  return { kind: "switch", label, value: hasMark(point, mark), apply };
}

function pathwayFields(point: Waypoint, items: [number, string][]): Field[] {
  const kinds: Choice[] = [
    ["0", "general"],
    ...items.map(([code, name]): Choice => [String(code), name]),
  ];
  const fields = [
    choiceField(
      "pathway",
      String(point.item_code),
      kinds,
      (code) => (point.item_code = Number(code)),
    ),
    numberField("jump speed", point.jump_speed, (speed) => (point.jump_speed = speed)),
    numberField("upwards", point.jump_height, (height) => (point.jump_height = height)),
    numberField("angle", point.angle, (angle) => (point.angle = angle)),
  ];
  if (point.camp) fields.push(placeField("camp at", point.camp, (camp) => (point.camp = camp)));
  return fields;
}

function navpointFields(plan: Plan, navpoint: Navpoint): Field[] {
  const { onwards, branch_chances: chances } = navpoint;
  const names: Choice[] = [
    ["", "none"],
    ...livePoints(plan).map(({ name }): Choice => [name, name]),
  ];
  const nextFields = NAVPOINT_TEAMS.map((team, side) =>
    choiceField(
      `${team} next`,
      onwards[side] ?? "",
      names,
      (name) => (onwards[side] = name || null),
    ),
  );
  const oddsFields = NAVPOINT_TEAMS.map((team, side) =>
    numberField(`${team} odds`, chances[side] ?? 0, (odds) => (chances[side] = odds ?? 0)),
  );
  const setNoticeRange = (range: string): void => {
    navpoint.notice_range = Number(range);
  };
  return [
    ...nextFields,
    choiceField("branch", navpoint.branch ?? "", names, (name) => (navpoint.branch = name || null)),
    ...oddsFields,
    choiceField("notices", String(navpoint.notice_range), NOTICE_RANGES, setNoticeRange),
    numberField("radius", navpoint.radius, (radius) => (navpoint.radius = radius ?? 0)),
    {
      kind: "switch",
      label: "one way",
      value: navpoint.is_one_way,
      apply: (isOn) => (navpoint.is_one_way = isOn),
    },
  ];
}

function choiceField(
  label: string,
  value: string,
  choices: Choice[],
  apply: (value: string) => void,
): Field {
  return { kind: "choice", label, value, choices, apply };
}

function placeField(label: string, place: Vec3, set: (place: Vec3) => void): Field {
  const apply = (text: string): void => {
    const [x = NaN, y = NaN, z = NaN] = text.split(/[\s,]+/).map(Number);
    if (![x, y, z].every((coordinate) => Math.abs(coordinate) <= MAX_COORDINATE)) {
      throw new RefusedValue(
        `A place is three numbers up to ${MAX_COORDINATE}, such as 128 -64 32.`,
      );
    }
    set([x, y, z]);
  };
  return { kind: "text", label, value: place.join(" "), apply };
}

function numberField(
  label: string,
  number: number | null,
  set: (number: number | null) => void,
): Field {
  const apply = (text: string): void => {
    const isInRange = Math.abs(Number(text)) <= MAX_SETTING;
    if (!isInRange) {
      throw new RefusedValue(`“${label}” takes a number from -${MAX_SETTING} to ${MAX_SETTING}.`);
    }
    set(text === "" ? null : Number(text));
  };
  return { kind: "number", label, value: number === null ? "" : String(number), apply };
}
