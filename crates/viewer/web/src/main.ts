/** Puts the page's parts together, and runs them for each frame. */
import { BotInspector } from "./bot-inspector";
import { Connection } from "./connection";
import { ConsolePanel } from "./console";
import { byId, formatClock } from "./dom";
import { Editor } from "./editor/editor";
import { EntityInspector } from "./entity-inspector";
import { EventFeed } from "./event-feed";
import { EventList } from "./event-list";
import { formatHeading, rounded, toVector } from "./geometry";
import { History } from "./history";
import { Keyboard } from "./keyboard";
import { Layers } from "./layers";
import { Match } from "./match";
import { HumanPlayer } from "./play/human-player";
import { PlaybackControls } from "./playback-controls";
import { ProblemList } from "./problem-list";
import type { Scenery, Vec3 } from "./protocol";
import { RouteTool } from "./route-tool";
import { Actors } from "./scene/actors";
import { BotOverlay } from "./scene/bot-overlay";
import { CameraController } from "./scene/camera-controller";
import { Cut } from "./scene/cut";
import { Level } from "./scene/level";
import { LineBatch } from "./scene/line-batch";
import { Pointer, type Tool } from "./scene/pointer";
import { Viewport } from "./scene/viewport";
import { Scoreboard } from "./scoreboard";
import { Timeline } from "./timeline";

const PANEL_REFRESH_MILLISECONDS = 120;
/** After a longer gap between frames, the camera moves as if only this much time had passed. */
const MAX_FRAME_MILLISECONDS = 200;
const DESTINATION_MARKER_SIZE = 32;
const MILLISECONDS_PER_SECOND = 1000;

const connection = new Connection();
const keyboard = new Keyboard();
const viewport = new Viewport();
const match = new Match(connection);
const level = new Level();
const cut = new Cut(level, match);
const layers = new Layers();
const actors = new Actors(viewport, level, match, connection);
const cameraController = new CameraController(viewport.camera, match, keyboard);
const pointer = new Pointer(viewport, level, cameraController, activeTool);
const botOverlay = new BotOverlay(viewport, match);
const history = new History(connection, match);
const timeline = new Timeline(match, history);
const eventList = new EventList(connection, match, history, cameraController);
const botInspector = new BotInspector(match, history);
const entityInspector = new EntityInspector(connection, match, viewport, flyTo);
const scoreboard = new Scoreboard(match, connection);
const eventFeed = new EventFeed(match, connection);
const routeTool = new RouteTool(connection, match, pointer);
const destinationMarker = new LineBatch({ width: 2, hiddenOpacity: 0.6 });
const selectionTool: Tool = { click: selectUnderPointer };

bindButton("route", "KeyR", () => toggleTool(routeTool));
bindButton("edit", "KeyO", () => toggleTool(editor));
bindButton("play", "KeyP", togglePlaying);
bindButton("show-help", "Slash", () => byId("help", HTMLDialogElement).showModal());
keyboard.bind({ KeyN: () => match.selectNext(), Escape: stepBack });
new PlaybackControls(connection, keyboard);
new ProblemList(connection, flyTo);
new ConsolePanel(connection, keyboard);
// These two come last, so that they are offered a key first.
const editor = new Editor(
  connection,
  match,
  { viewport, level, cameraController, pointer, flyTo },
  keyboard,
);
const humanPlayer = new HumanPlayer(connection, match, cameraController, keyboard, viewport, level);
viewport.scene.add(
  level,
  layers,
  actors,
  botOverlay,
  entityInspector,
  destinationMarker,
  routeTool,
  editor.overlay,
);

let shownScenery: Scenery | undefined;
connection.on("scenery", (scenery) => {
  level.load(scenery);
  if (scenery.map !== shownScenery?.map) cameraController.frameLevel(scenery.bounds);
  shownScenery = scenery;
});
connection.on("layout", (layout) => {
  layers.load(layout, shownScenery?.entities ?? []);
  const title = `${shownScenery?.map ?? ""} · ${layout.mode}`;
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

function flyTo(place: Vec3): void {
  cameraController.lookAt(place);
  cut.reveal(toVector(place));
  destinationMarker.diamond(place, DESTINATION_MARKER_SIZE, "white");
  destinationMarker.flush();
}

/** Closes the route tool, or else lets go of whatever is selected. */
function stepBack(): void {
  if (routeTool.isActive) {
    routeTool.setActive(false);
    return;
  }
  destinationMarker.flush();
  match.deselect();
  entityInspector.select(undefined);
}

function selectUnderPointer(): void {
  const player = viewport.pick(
    pointer.pixel,
    match.players,
    ({ at, died_at }) => at ?? died_at ?? null,
  );
  if (player) match.selectedId = player.id;
  else entityInspector.selectAt(pointer.pixel);
}

/** Opens or closes one tool, and closes the other. Both need the mouse, so they end play. */
function toggleTool(toggled: RouteTool | Editor): void {
  humanPlayer.leave();
  for (const tool of [routeTool, editor]) tool.setActive(tool === toggled && !tool.isActive);
}

function togglePlaying(): void {
  routeTool.setActive(false);
  editor.setActive(false);
  humanPlayer.toggle();
}

function refreshPanels(): void {
  history.refresh();
  timeline.refresh();
  eventList.refresh();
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
  const seconds = elapsedMilliseconds / MILLISECONDS_PER_SECOND;
  humanPlayer.update(seconds);
  cameraController.update(seconds);
  const isFirstPerson = cameraController.mode === "eyes";
  cut.update(cameraController.mode, seconds);
  viewport.setCutHeight(cut.height);
  level.update(match, cut.height, isFirstPerson);
  actors.update(level.cutHeight, isFirstPerson ? match.selectedId : undefined);
  entityInspector.update();
  layers.update(viewport, humanPlayer.isPlaying, editor.isActive);
  botOverlay.update(isFirstPerson);
  editor.update();
  viewport.render();
  lastFrameMilliseconds = nowMilliseconds;
  requestAnimationFrame(drawFrame);
}
