// All tabs share one undo history.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  addPoints,
  choose,
  namesIn,
  openEditor,
  read,
  relay,
  save,
  showEditor,
  showsPoints,
  view,
  waypointFile,
} from "./editor-support.mjs";
import { shows, workspace } from "./support.mjs";

test("after a reload, or in a second tab, Undo takes back one edit", async (t) => {
  const cwd = workspace();
  writeFileSync(join(cwd, "hall.waypoints"), waypointFile("a", "b"));
  const server = await view(t, cwd);
  const page = await openEditor(t, server);
  await addPoints(page, -250, -150);
  await shows(page, "#editor-state", /not saved/);
  await page.reload();
  await showEditor(page);
  await choose(page, "Undo");
  await showsPoints(page, "a", "b", "p1");

  const other = await openEditor(t, server);
  await choose(other, "Undo");
  await showsPoints(page, "a", "b");
  await shows(other, "#editor-state", /nothing to save/);
  assert.ok(await other.locator("#undo").isDisabled());
  await other.keyboard.press("Control+KeyZ");
  await choose(other, "Redo");
  await save(other);
  assert.deepEqual(namesIn(read(cwd, "hall.waypoints")), ["a", "b", "p1"]);
});

test("an edit from a tab that has not seen another's change is refused, and is no step", async (t) => {
  const server = await view(t, workspace());
  const slow = await openEditor(t, server);
  const socket = await relay(slow);
  const quick = await openEditor(t, server);
  socket.isHolding = true;
  await addPoints(quick, -250, -150);
  await shows(quick, "#editor-state", /not saved/);
  await addPoints(slow, 250);
  socket.release();
  await shows(slow, "#notice", /not applied: the waypoints had changed/);
  await showsPoints(slow, "p1", "p2");
  await choose(slow, "Undo");
  await showsPoints(quick, "p1");
});

test("an edit that fragmind finds out of range is taken back, and leaves Undo working", async (t) => {
  const page = await openEditor(t, await view(t, workspace()));
  const socket = await relay(page);
  await addPoints(page, -250);
  await shows(page, "#editor-state", /not saved/);
  socket.rewrite = (message) => message.replace('"jump_speed":null', '"jump_speed":1e9');
  await addPoints(page, 0);
  await shows(page, "#notice", /p1 has a number that is out of range/);
  await showsPoints(page, "p1");
  await choose(page, "Undo");
  await showsPoints(page);
});
