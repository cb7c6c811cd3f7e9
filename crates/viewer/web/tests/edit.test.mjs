// The editor's tools change the waypoints, and Save writes them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { clickButton, save } from "./editor-support.mjs";
import {
  createWorkspace,
  FROM_ABOVE,
  openPage,
  pixelOf,
  screenshot,
  serve,
  waitForText,
  waitUntil,
} from "./support.mjs";

test("by the help's steps a jump is added, saved and taken, and it is there after a restart", async (t) => {
  const cwd = createWorkspace();
  const first = await serve(t, cwd, "view", "hall.map");
  const page = await openPage(t, first.url + FROM_ABOVE);
  await waitForText(page, "#title", /hall/);
  await clickButton(page, "Help");
  const steps = await page.locator("#help ol b").allTextContents();
  await clickButton(page, "Close");
  for (const step of steps) {
    await clickButton(page, step);
    if (step === "Jump") for (const x of [-90, 100]) await page.mouse.click(...pixelOf(x, -100));
  }
  await waitForText(page, "#inspector", /eliminator.*jump: the point has a jump/);
  await waitForText(page, "#notice", /^\w+ reached p2 after/);
  await waitForText(page, "#inspector", /the pathway goes on/);
  await screenshot(page, "jump");
  const rows = page.locator("#scoreboard tr");
  assert.equal(await rows.count(), 1);
  await clickButton(page, "Edit waypoints");
  await waitUntil(async () => (await rows.count()) > 1);
  assert.match(
    readFileSync(join(cwd, "hall.waypoints"), "utf8"),
    /"p1", at = \[-\d\d, -\d+, 32\], to = \["p2"\], speed = 2\d\d, height = 270, angle = 0 /,
  );

  await first.stop();
  const again = await openPage(t, (await serve(t, cwd, "view", "hall.map")).url + FROM_ABOVE);
  await clickButton(again, "Edit waypoints");
  await waitForText(again, "#labels", /p1/);
  await again.mouse.click(...pixelOf(-90, -100, 32));
  assert.equal(await again.getByLabel("upwards").inputValue(), "270");
});

test("points are added, branched, moved, marked, deleted and undone, linted meanwhile, and saved", async (t) => {
  const cwd = createWorkspace();
  const map = readFileSync(join(cwd, "hall.map"));
  const page = await openPage(
    t,
    (await serve(t, cwd, "view", "hall.map", "--bots", "0")).url + FROM_ABOVE,
  );
  const saved = async () => {
    await save(page);
    return readFileSync(join(cwd, "hall.waypoints"), "utf8");
  };
  await waitForText(page, "#title", /hall/);
  await page.keyboard.press("KeyO");
  await clickButton(page, "Add");
  for (const y of [-250, 0, 250]) await page.mouse.click(...pixelOf(-350, y));
  await waitForText(page, "#readout", /pointer -3[45]\d 2[45]\d 0 · facing 90° north/);
  await clickButton(page, "Select");
  await page.mouse.click(...pixelOf(-350, -250, 32));
  await clickButton(page, "Branch");
  await page.mouse.click(...pixelOf(-350, 250, 32));
  await clickButton(page, "Camp");
  await page.mouse.click(...pixelOf(-200, -250));
  await page.getByLabel("swim here").check();
  await waitForText(page, "#findings", /misplaced-swim-flag p1/);
  const branched = await saved();
  assert.match(
    branched,
    /"p1".*to = \["p2", "p3"\], marks = \["swim", "camp"\], angle = 180, camp = \[-\d+, -\d+, 32\]/,
  );

  await clickButton(page, "Select");
  await page.mouse.move(...pixelOf(-350, 0, 32));
  await page.mouse.down();
  await page.mouse.move(...pixelOf(-200, 100), { steps: 3 });
  await page.mouse.up();
  const moved = await saved();
  assert.match(moved, /"p2", at = \[-(19|20)\d, (9|10)\d, 32\]/);
  assert.equal(readFileSync(join(cwd, "hall.waypoints.old"), "utf8"), branched);
  await page.keyboard.press("Delete");
  assert.doesNotMatch(await saved(), /p2/);
  await page.keyboard.press("Control+KeyZ");
  await page.keyboard.press("Control+KeyZ");
  assert.equal(await saved(), branched);
  await clickButton(page, "Redo");
  assert.equal(await saved(), moved);
  assert.deepEqual(readFileSync(join(cwd, "hall.map")), map);
});

test("a jump that replaces links, or is beyond a player, says so", async (t) => {
  const page = await openPage(
    t,
    (await serve(t, createWorkspace(), "view", "hall.map", "--bots", "0")).url + FROM_ABOVE,
  );
  await waitForText(page, "#title", /hall/);
  await page.keyboard.press("KeyO");
  await clickButton(page, "Add");
  for (const y of [-250, 0, 250]) await page.mouse.click(...pixelOf(-350, y));
  await clickButton(page, "Jump");
  for (const y of [-250, 250]) await page.mouse.click(...pixelOf(-350, y, 32));
  await waitForText(
    page,
    "#notice",
    /too far \(speed \d+; a player has 320\).*replaces the way to p2.*No link leads to p1/,
  );
});
