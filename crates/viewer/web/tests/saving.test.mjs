// Save writes the file in use, and Export writes copies.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  addPoints,
  choose,
  clearNotice,
  namesIn,
  openEditor,
  read,
  restart,
  save,
  showsPoints,
  view,
  waypointFile,
} from "./editor-support.mjs";
import { command, photograph, pixel, says, shows, workspace } from "./support.mjs";

const OVERWRITE = "Overwrite and keep a backup";

test("Save asks about a file that has appeared or changed, and the answer holds only for those contents", async (t) => {
  const cwd = workspace();
  const file = join(cwd, "hall.waypoints");
  const page = await openEditor(t, await view(t, cwd));
  await addPoints(page, -250);
  writeFileSync(file, waypointFile("typed"));
  await choose(page, "Save");
  await shows(page, "#conflict-text", /hall\.waypoints/);
  await photograph(page, "conflict");
  await choose(page, "Cancel");
  assert.equal(read(cwd, "hall.waypoints"), waypointFile("typed"));

  await choose(page, "Save");
  await choose(page, "Load the file's version");
  await showsPoints(page, "typed");
  await shows(page, "#editor-state", /nothing to save/);
  await choose(page, "Undo");
  await showsPoints(page, "p1");

  writeFileSync(file, waypointFile("second"));
  await choose(page, "Save");
  await page.locator("#conflict[open]").waitFor();
  writeFileSync(file, waypointFile("third"));
  await choose(page, OVERWRITE);
  await page.locator("#conflict[open]").waitFor();
  assert.equal(read(cwd, "hall.waypoints"), waypointFile("third"));
  await choose(page, OVERWRITE);
  await shows(page, "#notice", /^Saved .*kept as hall\.waypoints\.old/);
  assert.deepEqual(namesIn(read(cwd, "hall.waypoints")), ["p1"]);
  assert.equal(read(cwd, "hall.waypoints.old"), waypointFile("third"));
});

test("an export is no save, changes nothing that is loaded, and asks before it replaces another's file", async (t) => {
  const cwd = workspace();
  mkdirSync(join(cwd, "exports"));
  writeFileSync(join(cwd, "exports/hall.gbw"), "mine");
  const server = await view(t, cwd);
  const page = await openEditor(t, server);
  await addPoints(page, -250, 0);
  await choose(page, "Export");
  await shows(page, "#conflict-text", /exports.hall\.gbw exists/);
  assert.ok(await page.locator("#conflict-load").isHidden());
  await choose(page, OVERWRITE);
  await shows(page, "#notice", /^Exported .*no place for the layout.*names.*still not saved/);
  assert.equal(read(cwd, "exports/hall.gbw.old"), "mine");

  await addPoints(page, 250);
  const names = await page.locator("#export-format option").allTextContents();
  for (const name of names) {
    await page.selectOption("#export-format", name);
    await clearNotice(page);
    await choose(page, "Export");
    await shows(page, "#notice", /^Exported/);
  }
  assert.deepEqual(readdirSync(join(cwd, "exports")).sort(), [...names, "hall.gbw.old"].sort());
  await shows(page, "#editor-state", /not saved/);
  await server.stop();
  await restart(t, cwd, page, "hall.map");
  await shows(page, "#offers", /3 points/);
  await showsPoints(page);
});

test("edits that the loaded format cannot hold go to a .waypoints file, which the next start loads", async (t) => {
  const cwd = workspace();
  writeFileSync(join(cwd, "start.waypoints"), waypointFile("a"));
  execFileSync(process.env.FRAGMIND, ["convert", "start.waypoints", "hall.gbw"], { cwd, stdio: "ignore" });
  rmSync(join(cwd, "start.waypoints"));
  const server = await view(t, cwd);
  await says(server, /file in use is \S+hall\.gbw/);
  const page = await openEditor(t, server);
  await addPoints(page, -250);
  await save(page);
  await shows(page, "#file-in-use", /hall\.gbw$/);
  const graph = readFileSync(join(cwd, "hall.gbw"));

  await choose(page, "Select");
  await page.mouse.click(...pixel(-200, 0, 32));
  await page.getByLabel("name", { exact: true }).fill("gate");
  await save(page);
  await shows(page, "#notice", /hall\.waypoints\. hall\.gbw cannot hold these/);
  await shows(page, "#file-in-use", /hall\.waypoints$/);
  await says(server, /file in use is \S+hall\.waypoints/);
  assert.deepEqual(readFileSync(join(cwd, "hall.gbw")), graph);
  await server.stop();
  await restart(t, cwd, page, "hall.map");
  await showsPoints(page, "gate", "1");
});

test("edits to a built-in map are loaded at the next start", async (t) => {
  const cwd = workspace();
  const server = await view(t, cwd, "cistern");
  const page = await openEditor(t, server);
  assert.ok(!existsSync(join(cwd, "cistern.waypoints")));
  await command(page, "waypoint at 544 900 24; waypoint add");
  await shows(page, "#editor-state", /not saved/);
  await save(page);
  const saved = read(cwd, "cistern.waypoints");
  await server.stop();

  await says(await restart(t, cwd, page, "cistern"), /file in use is \S+cistern\.waypoints/);
  await choose(page, "Export");
  await page.selectOption("#export-format", "cistern.waypoints");
  await choose(page, "Export");
  await shows(page, "#notice", /^Exported \S+cistern\.waypoints/);
  assert.equal(read(cwd, "exports/cistern.waypoints"), saved);
});
