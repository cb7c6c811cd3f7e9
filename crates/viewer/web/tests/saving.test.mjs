// Save writes the file in use, and Export writes copies.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  addPoints,
  clearNotice,
  clickButton,
  namesIn,
  openEditor,
  readText,
  restart,
  save,
  startViewer,
  waitForPoints,
  waypointFile,
} from "./editor-support.mjs";
import {
  createWorkspace,
  pixelOf,
  runCommand,
  screenshot,
  waitForStderr,
  waitForText,
} from "./support.mjs";

const OVERWRITE = "Overwrite and keep a backup";

test("Save asks about a file that has appeared or changed, and the answer holds only for those contents", async (t) => {
  const cwd = createWorkspace();
  const file = join(cwd, "hall.waypoints");
  const page = await openEditor(t, await startViewer(t, cwd));
  await addPoints(page, -250);
  writeFileSync(file, waypointFile("typed"));
  await clickButton(page, "Save");
  await waitForText(page, "#conflict-text", /hall\.waypoints/);
  await screenshot(page, "conflict");
  await clickButton(page, "Cancel");
  assert.equal(readText(cwd, "hall.waypoints"), waypointFile("typed"));

  await clickButton(page, "Save");
  await clickButton(page, "Load the file's version");
  await waitForPoints(page, "typed");
  await waitForText(page, "#editor-state", /nothing to save/);
  await clickButton(page, "Undo");
  await waitForPoints(page, "p1");

  writeFileSync(file, waypointFile("second"));
  await clickButton(page, "Save");
  await page.locator("#conflict[open]").waitFor();
  writeFileSync(file, waypointFile("third"));
  await clickButton(page, OVERWRITE);
  await page.locator("#conflict[open]").waitFor();
  assert.equal(readText(cwd, "hall.waypoints"), waypointFile("third"));
  await clickButton(page, OVERWRITE);
  await waitForText(page, "#notice", /^Saved .*kept as hall\.waypoints\.old/);
  assert.deepEqual(namesIn(readText(cwd, "hall.waypoints")), ["p1"]);
  assert.equal(readText(cwd, "hall.waypoints.old"), waypointFile("third"));
});

test("an export is no save, changes nothing that is loaded, and asks before it replaces another's file", async (t) => {
  const cwd = createWorkspace();
  mkdirSync(join(cwd, "exports"));
  writeFileSync(join(cwd, "exports/hall.gbw"), "mine");
  const server = await startViewer(t, cwd);
  const page = await openEditor(t, server);
  await addPoints(page, -250, 0);
  await clickButton(page, "Export");
  await waitForText(page, "#conflict-text", /exports.hall\.gbw exists/);
  assert.ok(await page.locator("#conflict-load").isHidden());
  await clickButton(page, OVERWRITE);
  await waitForText(page, "#notice", /^Exported .*no place for the layout.*names.*still not saved/);
  assert.equal(readText(cwd, "exports/hall.gbw.old"), "mine");

  await addPoints(page, 250);
  const names = await page.locator("#export-format option").allTextContents();
  for (const name of names) {
    await page.selectOption("#export-format", name);
    await clearNotice(page);
    await clickButton(page, "Export");
    await waitForText(page, "#notice", /^Exported/);
  }
  assert.deepEqual(readdirSync(join(cwd, "exports")).sort(), [...names, "hall.gbw.old"].sort());
  await waitForText(page, "#editor-state", /not saved/);
  await server.stop();
  await restart(t, cwd, page, "hall.map");
  await waitForText(page, "#offers", /3 points/);
  await waitForPoints(page);
});

test("edits that the loaded format cannot hold go to a .waypoints file, which the next start loads", async (t) => {
  const cwd = createWorkspace();
  writeFileSync(join(cwd, "start.waypoints"), waypointFile("a"));
  execFileSync(process.env.FRAGMIND, ["convert", "start.waypoints", "hall.gbw"], {
    cwd,
    stdio: "ignore",
  });
  rmSync(join(cwd, "start.waypoints"));
  const server = await startViewer(t, cwd);
  await waitForStderr(server, /file in use is \S+hall\.gbw/);
  const page = await openEditor(t, server);
  await addPoints(page, -250);
  await save(page);
  await waitForText(page, "#file-in-use", /hall\.gbw$/);
  const graph = readFileSync(join(cwd, "hall.gbw"));

  await clickButton(page, "Select");
  await page.mouse.click(...pixelOf(-200, 0, 32));
  await page.getByLabel("name", { exact: true }).fill("gate");
  await save(page);
  await waitForText(page, "#notice", /hall\.waypoints\. hall\.gbw cannot hold these/);
  await waitForText(page, "#file-in-use", /hall\.waypoints$/);
  await waitForStderr(server, /file in use is \S+hall\.waypoints/);
  assert.deepEqual(readFileSync(join(cwd, "hall.gbw")), graph);
  await server.stop();
  await restart(t, cwd, page, "hall.map");
  await waitForPoints(page, "gate", "1");
});

test("edits to a built-in map are loaded at the next start", async (t) => {
  const cwd = createWorkspace();
  const server = await startViewer(t, cwd, "cistern");
  const page = await openEditor(t, server);
  assert.ok(!existsSync(join(cwd, "cistern.waypoints")));
  await runCommand(page, "waypoint at 544 900 24; waypoint add");
  await waitForText(page, "#editor-state", /not saved/);
  await save(page);
  const saved = readText(cwd, "cistern.waypoints");
  await server.stop();

  await waitForStderr(
    await restart(t, cwd, page, "cistern"),
    /file in use is \S+cistern\.waypoints/,
  );
  await clickButton(page, "Export");
  await page.selectOption("#export-format", "cistern.waypoints");
  await clickButton(page, "Export");
  await waitForText(page, "#notice", /^Exported \S+cistern\.waypoints/);
  assert.equal(readText(cwd, "exports/cistern.waypoints"), saved);
});
