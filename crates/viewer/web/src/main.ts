/** Puts the page's parts together, and runs them for each frame. */
import { Connection } from "./connection";
import { setUpConsole } from "./console";
import { clock, find } from "./dom";
import { Editor } from "./editor/editor";
import { compass, rounded } from "./geometry";
import { Insight } from "./insight";
import { Keyboard } from "./keyboard";
import { Layers } from "./layers";
import { Match } from "./match";
import { Play } from "./play";
import { RouteTool } from "./route";
import { Actors } from "./scene/actors";
import { Level } from "./scene/level";
import { Pointer, type Tool } from "./scene/pointer";
import { Rig } from "./scene/rig";
import { Stage } from "./scene/stage";
import { Scoreboard } from "./scoreboard";
import { setUpTransport } from "./transport";

const PANEL_MILLISECONDS = 120;

const [connection, keyboard, stage] = [new Connection(), new Keyboard(), new Stage()];
const match = new Match(connection);
const [level, layers, actors] = [new Level(), new Layers(), new Actors(stage, match, connection)];
const rig = new Rig(stage.camera, match, keyboard);
const chooser: Tool = {
  click: () => (match.chosen = stage.pick(pointer.pixel, match.players, ({ at }) => at)?.id ?? match.chosen),
};
const pointer: Pointer = new Pointer(stage, level, rig, () => [route, editor].find((tool) => tool.isActive) ?? chooser);
const [insight, scoreboard, route] = [
  new Insight(stage, match),
  new Scoreboard(match, connection),
  new RouteTool(connection, match, pointer),
];

function toggle(tool: RouteTool | Editor | undefined): void {
  for (const other of [route, editor]) other.setActive(other === tool && !other.isActive);
}

function togglePlay(): void {
  toggle(undefined);
  play.toggle();
}

const buttons = {
  route: ["KeyR", () => toggle(route)],
  edit: ["Tab", () => toggle(editor)],
  play: ["KeyP", togglePlay],
  "show-help": ["Slash", () => find("help", HTMLDialogElement).showModal()],
} satisfies Record<string, [key: string, action: () => void]>;
for (const [id, [key, action]] of Object.entries(buttons)) {
  find(id).onclick = action;
  keyboard.bind({ [key]: action }, () => find(id).checkVisibility());
}
keyboard.bind({ KeyN: () => match.chooseNext(), Escape: () => (match.chosen = undefined) });
setUpTransport(connection, keyboard);
setUpConsole(connection, keyboard);
// These two come last, so that they are asked about a key first.
const editor: Editor = new Editor(connection, match, { stage, level, rig, pointer }, keyboard);
const play = new Play(connection, match, rig, keyboard, stage.canvas);
stage.scene.add(level, layers, actors, insight, route, editor.sketch);

let map: string | undefined;
connection.on("scenery", (scenery) => {
  level.load(scenery);
  if (scenery.map !== map) rig.frame(scenery.bounds);
  map = scenery.map;
});
connection.on("layout", (layout) => {
  layers.load(layout);
  document.title = find("title").textContent = `${map ?? ""} · ${layout.mode}`;
});

function describe(): void {
  scoreboard.describe();
  insight.describe();
  play.describe();
  const floor = editor.isActive || route.isActive ? pointer.floor : undefined;
  const place = floor ? `pointer ${rounded(floor).join(" ")}` : `camera ${rounded(stage.camera.position).join(" ")}`;
  find("readout").textContent = `${place} · facing ${compass(rig.yaw)}`;
  find("clock").textContent = clock(match.time);
}

let lastFrame = 0;
function frame(now: number): void {
  const isInside = rig.mode === "eyes";
  rig.update(Math.min(now - lastFrame, 200) / 1000);
  level.update(match, find("cut", HTMLInputElement).valueAsNumber, isInside);
  actors.update(level.cut, isInside ? match.chosen : undefined);
  layers.update(stage, play.isActive, editor.isActive);
  insight.draw();
  editor.update();
  stage.draw();
  lastFrame = now;
  requestAnimationFrame(frame);
}

setInterval(describe, PANEL_MILLISECONDS);
requestAnimationFrame(frame);
