/** Puts the page's parts together, and runs them for each frame. */
import { BotInspector } from "./bot-inspector";
import { Connection } from "./connection";
import { ConsolePanel } from "./console";
import { byId, formatClock } from "./dom";
import { Editor } from "./editor/editor";
import { EventFeed } from "./event-feed";
import { formatHeading, rounded } from "./geometry";
import { HumanPlayer } from "./human-player";
import { Keyboard } from "./keyboard";
import { Layers } from "./layers";
import { Match } from "./match";
import { PlaybackControls } from "./playback-controls";
import { RouteTool } from "./route-tool";
import { Actors } from "./scene/actors";
import { BotOverlay } from "./scene/bot-overlay";
import { CameraController } from "./scene/camera-controller";
import { Level } from "./scene/level";
import { Pointer, type Tool } from "./scene/pointer";
import { Viewport } from "./scene/viewport";
import { Scoreboard } from "./scoreboard";
import { showVerdict } from "./verdict-panel";

const PANEL_REFRESH_MILLISECONDS = 120;
/** After a longer gap between frames, the camera moves as if only this much time had passed. */
const MAX_FRAME_MILLISECONDS = 200;
const MILLISECONDS_PER_SECOND = 1000;

const connection = new Connection();
const keyboard = new Keyboard();
const viewport = new Viewport();
const match = new Match(connection);
const level = new Level();
const layers = new Layers();
const actors = new Actors(viewport, match, connection);
const cameraController = new CameraController(viewport.camera, match, keyboard);
const pointer = new Pointer(viewport, level, cameraController, activeTool);
const botOverlay = new BotOverlay(viewport, match);
const botInspector = new BotInspector(match);
const scoreboard = new Scoreboard(match, connection);
const eventFeed = new EventFeed(match, connection);
const routeTool = new RouteTool(connection, match, pointer);
const selectionTool: Tool = { click: selectPlayerUnderPointer };

bindButton("route", "KeyR", () => toggleTool(routeTool));
bindButton("edit", "Tab", () => toggleTool(editor));
bindButton("play", "KeyP", togglePlaying);
bindButton("show-help", "Slash", () => byId("help", HTMLDialogElement).showModal());
keyboard.bind({ KeyN: () => match.selectNext(), Escape: () => match.deselect() });
new PlaybackControls(connection, keyboard);
new ConsolePanel(connection, keyboard);
// These two come last, so that they are offered a key first.
const editor = new Editor(
  connection,
  match,
  { viewport, level, cameraController, pointer },
  keyboard,
);
const humanPlayer = new HumanPlayer(connection, match, cameraController, keyboard, viewport.canvas);
viewport.scene.add(level, layers, actors, botOverlay, routeTool, editor.overlay);

let mapName: string | undefined;
connection.on("scenery", (scenery) => {
  level.load(scenery);
  if (scenery.map !== mapName) cameraController.frameLevel(scenery.bounds);
  mapName = scenery.map;
});
connection.on("layout", (layout) => {
  layers.load(layout);
  showVerdict(layout.verdict, (place) => cameraController.lookAt(place));
  const title = `${mapName ?? ""} · ${layout.mode}`;
  byId("title").textContent = title;
  document.title = title;
});

let lastFrameMilliseconds = 0;
setInterval(refreshPanels, PANEL_REFRESH_MILLISECONDS);
requestAnimationFrame(drawFrame);

/** Gives a button its action, and a shortcut that works while the button is shown. */
function bindButton(id: string, key: string, action: () => void): void {
  const button = byId(id);
  button.onclick = action;
  keyboard.bind({ [key]: action }, () => button.checkVisibility());
}

function activeTool(): Tool {
  if (routeTool.isActive) return routeTool;
  return editor.isActive ? editor : selectionTool;
}

function selectPlayerUnderPointer(): void {
  const player = viewport.pick(pointer.pixel, match.players, (candidate) => candidate.at);
  if (player) match.selectedId = player.id;
}

/** Opens or closes one tool, and closes the other. */
function toggleTool(toggled: RouteTool | Editor): void {
  for (const tool of [routeTool, editor]) tool.setActive(tool === toggled && !tool.isActive);
}

function togglePlaying(): void {
  routeTool.setActive(false);
  editor.setActive(false);
  humanPlayer.toggle();
}

function refreshPanels(): void {
  scoreboard.refresh();
  eventFeed.refresh();
  botInspector.refresh();
  humanPlayer.refreshHud();
  byId("readout").textContent =
    `${describePosition()} · facing ${formatHeading(cameraController.yaw)}`;
  byId("clock").textContent = formatClock(match.time);
  const secondsLeft = match.snapshot?.seconds_left ?? null;
  byId("time-left").textContent = secondsLeft === null ? "" : `${secondsLeft} s left`;
}

function describePosition(): string {
  const floor = editor.isActive || routeTool.isActive ? pointer.floor : undefined;
  if (floor) return `pointer ${rounded(floor).join(" ")}`;
  return `camera ${rounded(viewport.camera.position).join(" ")}`;
}

function drawFrame(nowMilliseconds: number): void {
  const elapsedMilliseconds = Math.min(
    nowMilliseconds - lastFrameMilliseconds,
    MAX_FRAME_MILLISECONDS,
  );
  const isFirstPerson = cameraController.mode === "eyes";
  cameraController.update(elapsedMilliseconds / MILLISECONDS_PER_SECOND);
  level.update(match, byId("cut", HTMLInputElement).valueAsNumber, isFirstPerson);
  actors.update(level.cutHeight, isFirstPerson ? match.selectedId : undefined);
  layers.update(viewport, humanPlayer.isPlaying, editor.isActive);
  botOverlay.update();
  editor.update();
  viewport.render();
  lastFrameMilliseconds = nowMilliseconds;
  requestAnimationFrame(drawFrame);
}
