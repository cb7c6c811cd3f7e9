/**
 * The messages between the page and fragmind. `docs/viewer.md` describes those of the debug stream.
 */

export type Vec3 = [x: number, y: number, z: number];
export type Bounds = [min: Vec3, max: Vec3];
/** A quaternion, which need not have length 1. */
export type Rotation = [x: number, y: number, z: number, w: number];
/** A convex polygon, as x, y and z of one corner after another. */
export type Polygon = number[];

/** A match takes the teams up in this order, which is also that of a snapshot's `scores`. */
export const TEAMS = [
  "red",
  "blue",
  "green",
  "yellow",
  "orange",
  "purple",
  "white",
  "black",
] as const;
export type Team = (typeof TEAMS)[number];

export interface Scenery {
  map: string;
  bounds: Bounds;
  surfaces: Record<"solid" | "roof" | "water" | "slime" | "lava", Polygon[]>;
  movers: Polygon[][];
  entities?: Entity[];
}

/** One of the map's entities, as the mapper placed it. */
export interface Entity {
  class: string;
  name: string;
  at: Vec3;
  keys: [key: string, value: string][];
  connections: { output: string; target: string; input: string; value: string; delay: number }[];
}

export interface Body {
  feet: number;
  size: Vec3;
  eyes: [standing: number, crouching: number];
  speed: number;
  jump: number;
  gravity: number;
  /** In each second, a player gains this multiple of their running speed. */
  acceleration: [onGround: number, inAir: number];
  friction: number;
  step: number;
}

export interface Pickup {
  name: string;
  kind: string | null;
  at: Vec3;
  /** This says why no bot can reach it. */
  problem: string | null;
}

export interface Layout {
  mode: string;
  body: Body;
  weapons: string[];
  areas: [kind: string, min: Vec3, max: Vec3][];
  links: [kind: string, start: Vec3, end: Vec3][];
  pickups: Pickup[];
  waypoints: { name: string; at: Vec3; next: Vec3[] }[];
  markers: { kind: string; name: string; at: Vec3; next: Vec3 | null }[];
  /** Only a game that is fought from cover has this. */
  cover?: Cover | null;
  /** Only a match of the arena has one. */
  verdict?: Verdict | null;
}

export interface Cover {
  /** A player at `place` has cover on the side of `towards`, and fires from `peek`. */
  spots: [height: "low" | "high", place: Vec3, towards: Vec3, peek: Vec3][];
  chokepoints: [Vec3, Vec3][];
}

export interface Verdict {
  playable: boolean;
  problems: { kind: string; origin: Vec3; message: string }[];
  /** A recording has the lint's findings here. A live match sends them as they change. */
  findings?: Finding[];
  /** These faults of the level have no one place. */
  faults?: string[];
}

export interface Player {
  id: number;
  name: string;
  team: Team | null;
  bot: string | null;
  at: Vec3 | null;
  /** Only a dead player has this. */
  died_at?: Vec3;
  view: [pitch: number, yaw: number];
  crouched: boolean;
  weapon: number | null;
  vitals: [health: number, armour: number] | null;
  tally: [score: number, kills: number, deaths: number];
}

/** A missile, a dropped item, an objective or a building. */
export interface Thing {
  /** This is `missile`, `dropped`, `smoke`, or a name such as `flag` or `hill`. */
  kind: string;
  id: number;
  at: Vec3;
  /** This team owns it. */
  team: Team | null;
  /** Smoke fills this radius, and an objective such as a hill is taken within it. */
  radius?: number;
}

export interface Snapshot {
  t: number;
  players: Player[];
  things: Thing[];
  shots: { weapon: number; from: Vec3; to: Vec3 }[];
  /** This has a `1` for each of the layout's pickups that is there. */
  pickups: string;
  movers: ([position: Vec3, rotation: Rotation | null] | null)[];
  /** Each team of the match has a score, in the order of `TEAMS`. */
  scores: number[] | null;
  /** The round or the match ends, or the bomb goes off, after this time. */
  seconds_left?: number | null;
}

/** What a bot believes of an enemy. */
export interface Belief {
  player: number;
  at: Vec3;
  /** The enemy was last sensed at this game time. */
  sensed: number;
  /** The bot expects that this much damage kills the enemy. */
  toughness: number;
}

export interface RatedPlace {
  at: Vec3;
  score: number;
}

/** The place that a bot has last chosen by weighted tests. */
export interface ChosenPlace {
  purpose: string;
  time: number;
  best: RatedPlace;
  /** These are the best place's scores. A test without a weight was required. */
  tests: { name: string; score: number; weight: number | null }[];
  others: RatedPlace[];
}

export interface Mind {
  stack: string[];
  goal: string | null;
  route: Vec3[];
  target: number | null;
  beliefs: Belief[];
  guesses: Vec3[];
  cone: number;
  place?: ChosenPlace | null;
  /** This is the bot's part in its team's plan. */
  part?: { role: "attack" | "defend"; mission: string | null } | null;
}

export type MatchEvent = { t: number } & (
  | { kind: "kill"; killer: string | null; victim: string; cause: string }
  | { kind: "chat" | "voice"; player: number; name: string; text: string }
  | { kind: "news"; text: string }
  | { kind: "stuck"; player: number; name: string }
  | { kind: "behaviour"; player: number; from: string; to: string; why: string }
  | { kind: "rewind" }
);

export type BehaviourChange = Extract<MatchEvent, { kind: "behaviour" }>;
/** The timeline has a mark for each of these. */
export type MarkedEvent = Extract<MatchEvent, { kind: "kill" | "news" | "stuck" }>;

export interface Timed<Event> {
  /** This is the time on the timeline, which goes on when a new level sets the game's clock back. */
  seconds: number;
  event: Event;
}

export interface Session {
  source: "live" | "replay" | "server";
  paused: boolean;
  speed: number;
  is_in_past: boolean;
  /** These are seconds on the timeline. */
  start: number;
  position: number;
  end: number;
}

export interface Navpoint {
  onwards: [british: string | null, american: string | null];
  branch: string | null;
  branch_chances: [number, number];
  is_one_way: boolean;
  radius: number;
  notice_range: number;
}

/** Keys that the page has no use for come back as they were sent. */
export interface Waypoint {
  name: string;
  origin: Vec3;
  targets: string[];
  /** The marks are joined as in `"SWIM | CAMP"`. */
  marks: string;
  item_code: number;
  jump_speed: number | null;
  jump_height: number | null;
  angle: number | null;
  camp: Vec3 | null;
  navpoint: Navpoint | null;
  other_keys: [string, string][];
}

/** A map's waypoints, in the form in which the page edits them. */
export interface Plan {
  layout: "pathways" | "graph" | "navpoints";
  points: Waypoint[];
}

/** A step that a tab asks for. `version` and `offer` repeat what fragmind has told it. */
export type Change =
  | { kind: "edit"; plan: Plan }
  | { kind: "undo" | "redo" | "generate" }
  | { kind: "load"; version: string }
  | { kind: "recover"; offer: number };

/** Edits that an earlier run left unsaved. */
export interface RecoveryOffer {
  id: number;
  file: string;
  points: number;
  /** The time is in seconds since 1970. */
  written_at: number;
  is_older_than_file: boolean;
}

export interface EditorStatus {
  /** Save writes this file. */
  file: string;
  /**
   * This sentence says what the next start needs in order to load the file, if it needs anything.
   */
  remark: string | null;
  is_saved: boolean;
  can_undo: boolean;
  can_redo: boolean;
  autosave_file: string | null;
  autosave_problem: string | null;
  offers: RecoveryOffer[];
  export_names: string[];
  items: [code: number, name: string][];
}

export interface Finding {
  kind: string;
  severity: "error" | "warning" | "note";
  name: string;
  at: Vec3;
  message: string;
  remedy: string;
}

/** What only the person who plays from this tab is told. */
export interface HumanStatus {
  player: number;
  /** The game has turned the player's view this often, the last time to `yaw`. */
  turns: number;
  yaw: number;
  /** `key` counts along the row of digits, from 0 for the key 1. */
  weapons: { id: number; rounds: number | null; key: number }[];
  motion: Motion;
}

/** Where the game has the person's body, after `input_seconds` of the input with this number. */
export interface Motion {
  input: number;
  input_seconds: number;
  origin: Vec3;
  velocity: Vec3;
  is_on_ground: boolean;
  /** This is false on a ladder, in water and in death. */
  is_on_foot: boolean;
  speed: number;
}

/** What one tick has brought the person who plays. */
export interface Feedback {
  /** `yaw` is towards whatever did the damage. */
  hurt?: { damage: number; yaw: number | null };
  dealt?: number;
  pickups?: string[];
  order?: { obeying: string[]; refusing: string[] };
}

export interface Messages {
  scenery: Scenery;
  layout: Layout;
  snapshot: Snapshot;
  minds: { minds: Record<number, Mind | undefined> };
  event: MatchEvent;
  session: Session;
  reply: { text: string; problem: boolean; console: boolean };
  route: { points: Vec3[]; reach: "whole" | "partial" | "none" };
  plan: { plan: Plan; revision: string };
  editor: EditorStatus;
  /** The change that would have made `revision` was not applied. */
  refusal: { revision: string; text: string | null };
  /**
   * Save, or the export in `export_format`, would replace a file that something else has written.
   */
  conflict: { file: string; version: string; export_format: number | null };
  /** The page makes this message itself, when the socket closes. */
  disconnected: object;
  lint: { findings: Finding[] };
  dropped: { player: number };
  seat: { seat: HumanStatus | null };
  feedback: Feedback;
  /** The lists go on from those that the tab has, unless the edition is a new one. */
  history: {
    edition: number;
    marks: Timed<MarkedEvent>[];
    changes: Timed<BehaviourChange>[];
  };
  /** These are the inputs that an entity of each class takes. */
  inputs: { by_class: Record<string, string[] | undefined> };
}

export interface Input {
  number: number;
  turns: number;
  view: [pitch: number, yaw: number];
  keys: [forward: number, right: number, up: number];
  duck: boolean;
  buttons: [attack: boolean, secondary: boolean, reload: boolean, use: boolean];
  weapon: number | null;
}

export type Action =
  | { do: "pause"; paused: boolean }
  | { do: "step"; back: boolean }
  | { do: "speed"; speed: number }
  | { do: "seek"; seconds: number }
  | { do: "history"; edition: number; marks: number; player: number | null; changes: number }
  | { do: "console" | "say"; text: string }
  | { do: "route"; from: Vec3; to: Vec3 }
  | { do: "change"; base: string; revision: string; change: Change }
  | { do: "save"; overwrite: string | null }
  | { do: "export"; format: number; overwrite: string | null }
  | { do: "discard"; offer: number }
  | { do: "drop"; at: Vec3; yaw: number; alone: boolean }
  | { do: "restore" | "join" | "leave" }
  | ({ do: "input" } & Input);
