// A point's form behaves as any form does, and a drag keeps the point on its storey.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  clearNotice,
  clickButton,
  openEditor,
  readText,
  startViewer,
  waitForPoints,
  waypointFile,
} from "./editor-support.mjs";
import { createWorkspace, pixelOf, waitForText, waitUntil } from "./support.mjs";

const field = (page, label) =>
  page
    .locator("#properties label", { hasText: new RegExp(`^${label}`) })
    .locator("input, select")
    .first();
const hasFocus = (page, label) =>
  field(page, label).evaluate((control) => control === document.activeElement);

async function openForm(t, cwd) {
  writeFileSync(join(cwd, "hall.waypoints"), waypointFile("a", "b"));
  const page = await openEditor(t, await startViewer(t, cwd));
  await waitForPoints(page, "a", "b");
  await page.mouse.click(...pixelOf(-200, 0, 32));
  return page;
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("the focus survives a commit in every kind of field, and no key there deletes the point", async (t) => {
  const page = await openForm(t, createWorkspace());
  await field(page, "name").fill("gate");
  await press(page, "Tab");
  await waitForText(page, "#editor-state", /not saved/);
  assert.ok(await hasFocus(page, "at"));
  await press(page, "End", "Backspace", "Digit6", "Enter");
  assert.equal(await field(page, "at").inputValue(), "-200 0 36");

  await press(page, "Tab", "Tab", "ArrowDown", "Backspace", "Delete");
  assert.ok(await hasFocus(page, "pathway"));
  assert.equal(await field(page, "pathway").inputValue(), "11");
  await press(page, "Tab", "Digit9", "Tab", "Delete");
  assert.ok(await hasFocus(page, "upwards"));

  await page.getByLabel("camp", { exact: true }).check();
  await press(page, "Backspace", "Delete", "Tab", "Space");
  assert.ok(await hasFocus(page, "may end here"));
  assert.ok(await field(page, "may end here").isChecked());
  await press(page, "Tab", "Backspace");
  await waitForPoints(page, "gate", "b");
  assert.ok(await page.locator("#editor").isVisible());

  await field(page, "name").fill("abandoned");
  await press(page, "Escape");
  assert.equal(await field(page, "name").inputValue(), "gate");
  await press(page, "Delete");
  await waitForPoints(page, "b");
});

test("Ctrl+S in a field commits it and saves, and a refused number leaves Undo working", async (t) => {
  const cwd = createWorkspace();
  const page = await openForm(t, cwd);
  await field(page, "angle").fill("45");
  await press(page, "Control+KeyS");
  await waitForText(page, "#notice", /^Saved/);
  assert.match(readText(cwd, "hall.waypoints"), /angle = 45/);
  assert.ok(await hasFocus(page, "angle"));

  for (const [text, key] of [
    ["1000000", "Enter"],
    ["1e", "Control+KeyS"],
  ]) {
    await clearNotice(page);
    await press(page, "Control+KeyA");
    await page.keyboard.type(text);
    await press(page, key);
    await waitForText(page, "#notice", /takes a number/);
    assert.equal(await field(page, "angle").inputValue(), "45");
  }
  await press(page, "Control+KeyZ");
  await waitUntil(async () => (await field(page, "angle").inputValue()) === "");
  await clickButton(page, "Redo");
  await waitForText(page, "#editor-state", /nothing to save/);
});

test("a dragged point stays under a balcony, and follows stairs up and down", async (t) => {
  const cwd = createWorkspace();
  copyFileSync(process.env.STOREYS, join(cwd, "storeys.map"));
  const page = await openEditor(t, await startViewer(t, cwd, "storeys.map"));
  await waitForPoints(page, "under");
  let place = [-300, -100, 32];
  for (const goal of [
    [-250, 100, 32],
    [200, 100, 96],
    [-300, 0, 32],
  ]) {
    await page.mouse.move(...pixelOf(...place));
    await page.mouse.down();
    await page.mouse.move(...pixelOf(...goal), { steps: 2 });
    await page.mouse.up();
    place = (await field(page, "at").inputValue()).split(" ").map(Number);
    assert.equal(place[2], goal[2]);
    assert.ok(Math.hypot(place[0] - goal[0], place[1] - goal[1]) < 8, `${place} is not at ${goal}`);
  }
});
