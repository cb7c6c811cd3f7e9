// All tabs share one undo history.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  addPoints,
  clickButton,
  interceptSocket,
  namesIn,
  openEditor,
  readText,
  save,
  showEditor,
  startViewer,
  waitForPoints,
  waypointFile,
} from "./editor-support.mjs";
import { createWorkspace, waitForText } from "./support.mjs";

test("after a reload, or in a second tab, Undo takes back one edit", async (t) => {
  const cwd = createWorkspace();
  writeFileSync(join(cwd, "hall.waypoints"), waypointFile("a", "b"));
  const server = await startViewer(t, cwd);
  const page = await openEditor(t, server);
  await addPoints(page, -250, -150);
  await waitForText(page, "#editor-state", /not saved/);
  await page.reload();
  await showEditor(page);
  await clickButton(page, "Undo");
  await waitForPoints(page, "a", "b", "p1");

  const other = await openEditor(t, server);
  await clickButton(other, "Undo");
  await waitForPoints(page, "a", "b");
  await waitForText(other, "#editor-state", /nothing to save/);
  assert.ok(await other.locator("#undo").isDisabled());
  await other.keyboard.press("Control+KeyZ");
  await clickButton(other, "Redo");
  await save(other);
  assert.deepEqual(namesIn(readText(cwd, "hall.waypoints")), ["a", "b", "p1"]);
});

test("an edit from a tab that has not seen another's change is refused, and is no step", async (t) => {
  const server = await startViewer(t, createWorkspace());
  const slow = await openEditor(t, server);
  const socket = await interceptSocket(slow);
  const quick = await openEditor(t, server);
  socket.isHolding = true;
  await addPoints(quick, -250, -150);
  await waitForText(quick, "#editor-state", /not saved/);
  await addPoints(slow, 250);
  socket.release();
  await waitForText(slow, "#notice", /not applied: the waypoints had changed/);
  await waitForPoints(slow, "p1", "p2");
  await clickButton(slow, "Undo");
  await waitForPoints(quick, "p1");
});

test("an edit that fragmind finds out of range is taken back, and leaves Undo working", async (t) => {
  const page = await openEditor(t, await startViewer(t, createWorkspace()));
  const socket = await interceptSocket(page);
  await addPoints(page, -250);
  await waitForText(page, "#editor-state", /not saved/);
  socket.rewrite = (message) => message.replace('"jump_speed":null', '"jump_speed":1e9');
  await addPoints(page, 0);
  await waitForText(page, "#notice", /p1 has a number that is out of range/);
  await waitForPoints(page, "p1");
  await clickButton(page, "Undo");
  await waitForPoints(page);
});
