// Edits that are not saved outlast the program.
import assert from "node:assert/strict";
import { existsSync, mkdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  addPoints,
  clickButton,
  namesIn,
  openEditor,
  readText,
  restart,
  save,
  showEditor,
  startViewer,
  unsavedFiles,
  waitForPoints,
  WEST,
} from "./editor-support.mjs";
import {
  createWorkspace,
  pixelOf,
  runCommand,
  screenshot,
  waitForStderr,
  waitForText,
  waitUntil,
} from "./support.mjs";

const UNSAVED = "hall.waypoints.unsaved";
const waitForPointsInFile = (cwd, file, count) =>
  waitUntil(() => existsSync(join(cwd, file)) && namesIn(readText(cwd, file)).length === count);

test("edits survive Ctrl-C, quit, the time limit and a kill, and are offered back each time", async (t) => {
  const cwd = createWorkspace();
  let server = await startViewer(t, cwd);
  const page = await openEditor(t, server);
  await addPoints(page, -250, -150);
  await server.stop("SIGINT");
  assert.match(server.stderr, /edits are kept in \S+hall\.waypoints\.unsaved/);
  assert.deepEqual(unsavedFiles(cwd), [UNSAVED]);

  await waitForText(page, "#edit-warning", /editing is paused/);
  await page.mouse.click(...pixelOf(WEST, 250));
  await waitForText(page, "#notice", /cannot be edited now|not answering/);
  assert.ok(await page.locator("#save").isDisabled());

  server = await restart(t, cwd, page, "hall.map");
  await waitForStderr(server, /edits were found in \S+unsaved/);
  await waitForText(page, "#offers", /not saved \(2 points\)/);
  await waitForPoints(page);
  await screenshot(page, "recovery");
  await clickButton(page, "Restore");
  await waitForPoints(page, "p1", "p2");
  await runCommand(page, "waypoint at 300 0 24; waypoint add; quit");
  await server.ended;
  assert.match(server.stderr, /edits are kept in/);

  server = await restart(t, cwd, page, "hall.map", "--minutes", "1");
  await waitForText(page, "#offers", /3 points/);
  await clickButton(page, "Restore");
  await waitForPoints(page, "p1", "p2", "2");
  await addPoints(page, 0);
  await page
    .locator("#speed")
    .selectOption({ index: (await page.locator("#speed option").count()) - 1 });
  await server.ended;
  assert.match(server.stderr, /edits are kept in/);

  server = await restart(t, cwd, page, "hall.map");
  await waitForText(page, "#offers", /4 points/);
  await clickButton(page, "Restore");
  await waitForText(page, "#offers", /^$/);
  await addPoints(page, 150);
  await waitForPointsInFile(
    cwd,
    unsavedFiles(cwd).find((name) => name.startsWith("hall")),
    5,
  );
  await server.stop("SIGKILL");

  await restart(t, cwd, page, "hall.map");
  await waitForText(page, "#offers", /5 points/);
  await clickButton(page, "Restore");
  await save(page);
  assert.equal(namesIn(readText(cwd, "hall.waypoints")).length, 5);
  assert.deepEqual(unsavedFiles(cwd), []);
});

test("edits that are still queued when the program is stopped are kept", async (t) => {
  const cwd = createWorkspace();
  const server = await startViewer(t, cwd);
  const page = await openEditor(t, server);
  void server.stop("SIGSTOP");
  try {
    await addPoints(page, -250, -150, 0);
    await runCommand(page, "waypoint at 300 0 24; waypoint add");
  } finally {
    void server.stop("SIGINT");
    await server.stop("SIGCONT");
  }
  assert.deepEqual(namesIn(readText(cwd, UNSAVED)), ["p1", "p2", "p3", "3"]);
});

test("an offer shows with the editor closed, outlasts editing and saving, and is undoable or discarded", async (t) => {
  const cwd = createWorkspace();
  const first = await startViewer(t, cwd);
  const page = await openEditor(t, first);
  await addPoints(page, -250, -150);
  await first.stop();

  const second = await restart(t, cwd, page, "hall.map");
  await page.reload();
  await page.getByRole("button", { name: "Restore" }).waitFor();
  await showEditor(page);
  await addPoints(page, 200);
  await save(page);
  assert.deepEqual(namesIn(readText(cwd, UNSAVED)), ["p1", "p2"]);
  await waitForText(page, "#offers", /2 points.*has been written since/);
  await clickButton(page, "Restore");
  await waitForPoints(page, "p1", "p2");
  await clickButton(page, "Undo");
  await waitForPoints(page, "p1");
  assert.deepEqual(unsavedFiles(cwd), []);

  await clickButton(page, "Redo");
  await second.stop();
  await restart(t, cwd, page, "hall.map");
  await clickButton(page, "Discard");
  await waitForText(page, "#offers", /^$/);
  assert.deepEqual(unsavedFiles(cwd), []);
});

test("two viewers on one map keep their edits apart", async (t) => {
  const cwd = createWorkspace();
  const first = await startViewer(t, cwd);
  const page = await openEditor(t, first);
  await addPoints(page, -250);
  await waitForPointsInFile(cwd, UNSAVED, 1);

  const second = await startViewer(t, cwd);
  const other = await openEditor(t, second);
  assert.equal(await other.locator("#offers").textContent(), "");
  await addPoints(other, 0, 250);
  await waitForPointsInFile(cwd, `${UNSAVED}.2`, 2);
  await Promise.all([first.stop(), second.stop()]);

  await restart(t, cwd, page, "hall.map");
  await waitForText(page, "#offers", /2 points.*1 point/);
});

test("page and terminal warn if edits cannot be kept", async (t) => {
  const cwd = createWorkspace();
  mkdirSync(join(cwd, "work"));
  renameSync(join(cwd, "hall.map"), join(cwd, "work/hall.map"));
  const server = await startViewer(t, cwd, "work/hall.map");
  const page = await openEditor(t, server);
  renameSync(join(cwd, "work"), join(cwd, "moved"));
  await addPoints(page, 0);
  await waitForText(page, "#edit-warning", /lost unless you save them: cannot write/);
  await waitForStderr(server, /warning: Edits are lost unless/);

  await save(page);
  await waitForText(
    page,
    "#notice",
    /cannot be written\. The next start loads it only with --waypoints/,
  );
  await waitForText(page, "#edit-warning", /^$/);
  assert.deepEqual(namesIn(readText(cwd, "hall.waypoints")), ["p1"]);
});
