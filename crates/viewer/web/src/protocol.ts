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
  /** This sentence says what the next start needs in order to load the file, if it needs anything. */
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
  plan: { plan: Plan; revision: string };
  editor: EditorStatus;
  /** The change that would have made `revision` was not applied. */
  refusal: { revision: string; text: string | null };
  /** Save, or the export in `export_format`, would replace a file that something else has written. */
  conflict: { file: string; version: string; export_format: number | null };
  /** The page makes this message itself, when the socket closes. */
  disconnected: object;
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
  | { do: "change"; base: string; revision: string; change: Change }
  | { do: "save"; overwrite: string | null }
  | { do: "export"; format: number; overwrite: string | null }
  | { do: "discard"; offer: number }
  | { do: "drop"; at: Place; yaw: number; alone: boolean }
  | { do: "restore" | "join" | "leave" }
  | ({ do: "input" } & Input);
