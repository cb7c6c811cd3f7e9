// The editor shows a point's faults, and keeps links, jumps and the selection right through changes.
import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  clickButton,
  openEditor,
  readText,
  save,
  showEditor,
  startViewer,
} from "./editor-support.mjs";
import { createWorkspace, pixelOf, screenshot, serve, waitForText, waitUntil } from "./support.mjs";

function workspaceWith(...points) {
  const cwd = createWorkspace();
  writeFileSync(
    join(cwd, "hall.waypoints"),
    `version = 1\npoints = [\n${points.map((point) => `{ ${point} },\n`).join("")}]\n`,
  );
  return cwd;
}

async function type(page, label, text) {
  await page.getByLabel(label, { exact: true }).fill(text);
  await page.keyboard.press("Enter");
}

const selectedPlace = (page) => page.getByLabel("at", { exact: true }).inputValue();

test("“leads to” takes a dash and a name with a space, and the selected point shows its faults", async (t) => {
  const cwd = workspaceWith(
    'name = "start", at = [-300, -200, 32], to = ["far end"]',
    'name = "far end", at = [-300, 0, 32], to = ["start"]',
  );
  const page = await openEditor(t, await startViewer(t, cwd));
  await page.mouse.click(...pixelOf(-300, -200, 32));
  await page.getByLabel("swim here").check();
  await type(page, "leads to", "no such point");
  await waitForText(page, "#point-findings", /^dangling-target start.*misplaced-swim-flag/);
  assert.equal(await page.locator("#point-findings li", { hasText: "dangling-target" }).count(), 1);
  await waitForText(page, "#labels", /dangling-target/);
  await screenshot(page, "fault");

  await page.getByLabel("swim here").uncheck();
  await type(page, "leads to", "far end");
  await save(page);
  assert.match(readText(cwd, "hall.waypoints"), /"start".*to = \["far end"\]/);
  await type(page, "leads to", "-");
  await save(page);
  assert.match(readText(cwd, "hall.waypoints"), /"start", at = \[[^\]]*\], marks = \["may_end"\]/);
  await waitForText(page, "#point-findings", /^$/);
});

test("of two points with one name, a finding selects its own, and Undo leaves the selection alone", async (t) => {
  const cwd = createWorkspace();
  for (const y of [-200, 0, 200]) {
    const keys = `"classname" "cn_wpt"\n"targetname" "u1a"\n"target" "-"\n"origin" "-300 ${y} 32"`;
    appendFileSync(join(cwd, "hall.map"), `{\n${keys}\n}\n`);
  }
  const page = await openEditor(t, await startViewer(t, cwd));
  await page.mouse.click(...pixelOf(-300, -200, 32));
  await page.keyboard.press("Delete");
  await page.mouse.click(...pixelOf(-300, 200, 32));
  await clickButton(page, "Undo");
  await page.waitForSelector("#redo:enabled");
  assert.equal(await selectedPlace(page), "-300 200 32");

  await page.keyboard.press("Escape");
  const duplicates = page.locator("#findings button", { hasText: "duplicate" });
  await waitUntil(async () => (await duplicates.count()) === 2);
  await duplicates.first().click();
  assert.equal(await selectedPlace(page), "-300 0 32");
});

test("dragging the end of a jump works the jump out again", async (t) => {
  const cwd = workspaceWith(
    'name = "a", at = [-300, -200, 32], to = ["b"], speed = 148, height = 270, angle = 90',
    'name = "b", at = [-300, -100, 32], to = ["-"]',
  );
  const page = await openEditor(t, await startViewer(t, cwd));
  await page.mouse.move(...pixelOf(-300, -100, 32));
  await page.mouse.down();
  await page.mouse.move(...pixelOf(-100, -200, 32), { steps: 3 });
  await page.mouse.up();
  await save(page);
  assert.match(
    readText(cwd, "hall.waypoints"),
    /speed = (28|29|30)\d, height = 270, angle = (\d|35\d) /,
  );
});

test("a test bot at a branch gets a verdict, and the other bots are back after a reload", async (t) => {
  const cwd = workspaceWith(
    'name = "fork", at = [-300, 0, 32], to = ["north", "south"]',
    'name = "north", at = [-300, 200, 32], to = ["-"]',
    'name = "south", at = [-300, -200, 32], to = ["-"]',
  );
  const page = await openEditor(t, await serve(t, cwd, "view", "hall.map", "--bots", "3"));
  const rows = page.locator("#scoreboard tr");
  await waitUntil(async () => (await rows.count()) === 3);
  await page.mouse.click(...pixelOf(-300, 0, 32));
  await clickButton(page, "Test bot");
  await waitForText(page, "#notice", /reached (north|south)/);
  assert.equal(await rows.count(), 1);
  await page.reload();
  await showEditor(page);
  await waitUntil(async () => (await rows.count()) === 3);
});
