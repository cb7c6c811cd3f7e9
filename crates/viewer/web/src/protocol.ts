/** The messages between the page and fragmind. `docs/viewer.md` describes those of the debug stream. */

export type Place = [number, number, number];
export type Team = "red" | "blue" | null;

export interface Scenery {
  map: string;
  bounds: [Place, Place];
  surfaces: Record<"solid" | "roof" | "water" | "slime" | "lava", number[][]>;
  movers: number[][][];
}

export interface Body {
  feet: number;
  size: Place;
  eyes: [standing: number, crouching: number];
  speed: number;
  jump: number;
  gravity: number;
}

export interface Layout {
  mode: string;
  body: Body;
  weapons: string[];
  areas: [kind: string, min: Place, max: Place][];
  links: [kind: string, start: Place, end: Place][];
  pickups: { name: string; kind: string | null; at: Place; problem: string | null }[];
  waypoints: { name: string; at: Place; next: Place[] }[];
  markers: { kind: string; name: string; at: Place; next: Place | null }[];
}

export interface Player {
  id: number;
  name: string;
  team: Team;
  bot: string | null;
  at: Place | null;
  view: [pitch: number, yaw: number];
  crouched: boolean;
  weapon: number | null;
  vitals: [health: number, armour: number] | null;
  tally: [score: number, kills: number, deaths: number];
}

export interface Snapshot {
  t: number;
  players: Player[];
  things: { kind: string; id: number; at: Place; team: Team }[];
  shots: { weapon: number; from: Place; to: Place }[];
  pickups: string;
  movers: ([Place, [number, number, number, number] | null] | null)[];
  scores: [red: number, blue: number] | null;
}

export interface Mind {
  stack: string[];
  goal: string | null;
  route: Place[];
  target: number | null;
  beliefs: { player: number; at: Place; sensed: number; toughness: number }[];
  guesses: Place[];
  cone: number;
}

export type Happening = { t: number } & (
  | { kind: "kill"; killer: string | null; victim: string; cause: string }
  | { kind: "chat" | "voice"; player: number; name: string; text: string }
  | { kind: "news"; text: string }
  | { kind: "behaviour"; player: number; from: string; to: string; why: string }
  | { kind: "rewind" }
);

export interface Session {
  source: "live" | "replay" | "server";
  paused: boolean;
  speed: number;
  /** Seconds into a recording, and its length. */
  position: [number, number] | null;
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
  origin: Place;
  targets: string[];
  /** Such as `"SWIM | CAMP"`. */
  marks: string;
  item_code: number;
  jump_speed: number | null;
  jump_height: number | null;
  angle: number | null;
  camp: Place | null;
  navpoint: Navpoint | null;
  other_keys: [string, string][];
}

export interface Plan {
  layout: "pathways" | "graph" | "navpoints";
  points: Waypoint[];
}

export interface Finding {
  kind: string;
  severity: "error" | "warning" | "note";
  name: string;
  at: Place;
  message: string;
  remedy: string;
}

export interface Seat {
  player: number;
  /** How often the game has turned the player's view, and where to. */
  turns: number;
  yaw: number;
  weapons: { id: number; rounds: number | null }[];
}

export interface Messages {
  scenery: Scenery;
  layout: Layout;
  snapshot: Snapshot;
  minds: { minds: Record<number, Mind | undefined> };
  event: Happening;
  session: Session;
  reply: { text: string; problem: boolean; console: boolean };
  route: { points: Place[]; reach: "whole" | "partial" | "none" };
  plan: { plan: Plan; fresh: boolean };
  files: { files: string[]; saved: boolean; items: [code: number, name: string][] };
  lint: { findings: Finding[] };
  dropped: { player: number };
  seat: { seat: Seat | null };
}

export interface Input {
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
  | { do: "console" | "say"; text: string }
  | { do: "route"; from: Place; to: Place }
  | { do: "edit"; plan: Plan }
  | { do: "save"; file: number }
  | { do: "drop"; at: Place; yaw: number; alone: boolean }
  | { do: "generate" | "restore" | "join" | "leave" }
  | ({ do: "input" } & Input);
