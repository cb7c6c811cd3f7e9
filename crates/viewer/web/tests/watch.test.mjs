// A match or a recording is watched, and a person takes part.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  clockSeconds,
  createWorkspace,
  FROM_ABOVE,
  MARKUP,
  openPage,
  pixelOf,
  runCommand,
  screenshot,
  serve,
  waitForText,
  waitUntil,
} from "./support.mjs";

const toDegrees = (radians) => (radians * 180) / Math.PI;

test("a match is watched, paused and stepped, and a bot that is clicked tells why", async (t) => {
  const page = await openPage(t, (await serve(t, createWorkspace(), "view")).url);
  await page.selectOption("#speed", "4");
  await waitForText(page, "#feed", /killed/);
  assert.equal(await page.locator("#scoreboard tr").count(), 6);
  await page.click("#pause");
  await page.waitForSelector("#pause[aria-pressed=true]");
  await page.waitForTimeout(400);
  const paused = await clockSeconds(page);
  for (let step = 0; step < 12; step++) await page.keyboard.press("Period", { delay: 40 });
  await waitUntil(async () => Math.abs((await clockSeconds(page)) - paused - 0.2) < 0.01);

  const { name, x, y } = await page.evaluate(() => {
    const labels = [...document.querySelectorAll("#labels span")].map((span) => ({
      name: span.textContent.replace(" †", ""),
      box: span.getBoundingClientRect(),
    }));
    const spots = labels.map(({ name, box }) => ({
      name,
      x: box.x + box.width / 2,
      y: box.bottom + 10,
    }));
    const isAlone = (spot) =>
      spots.every((other) => other === spot || Math.hypot(other.x - spot.x, other.y - spot.y) > 20);
    return spots.find(
      (spot) => isAlone(spot) && document.elementFromPoint(spot.x, spot.y).id === "view",
    );
  });
  await page.mouse.click(x, y);
  await waitForText(
    page,
    "#inspector",
    new RegExp(`^×${name} tactician, normal.*Doing\\w+.*Goal.*Why\\d:\\d\\d\\.\\d\\w[\\w ]+: \\w`),
  );
  await screenshot(page, "built-in");
  const views = new Set();
  for (const camera of ["eyes", "follow", "free"]) {
    await page.click(`[data-camera=${camera}]`);
    if (camera === "free") await page.keyboard.press("KeyW", { delay: 600 });
    const newView = await waitUntil(async () => {
      const readout = await page.locator("#readout").textContent();
      return views.has(readout) ? undefined : readout;
    });
    views.add(newView);
  }
});

test("layers, routes and the console work, and a name that is markup stays text", async (t) => {
  const page = await openPage(
    t,
    (await serve(t, createWorkspace(), "view", "hall.map", "--bots", "0")).url + FROM_ABOVE,
  );
  await waitForText(page, "#labels", /item_quad: it is too high/);
  await waitForText(page, "#labels", new RegExp(MARKUP));
  const before = await page.screenshot({ clip: { x: 400, y: 200, width: 300, height: 300 } });
  await page.getByLabel("Areas").check();
  await waitUntil(
    async () =>
      !before.equals(await page.screenshot({ clip: { x: 400, y: 200, width: 300, height: 300 } })),
  );
  await page.click("#route");
  await page.mouse.click(...pixelOf(-400, -300));
  await page.mouse.click(...pixelOf(-400, 300));
  const [, length] = await waitForText(page, "#notice", /route is (\d+) units/);
  assert.ok(Math.abs(length - 600) < 32, length);
  await runCommand(page, `addbot 1 "${MARKUP}"; exec secrets.cfg`);
  await waitForText(page, "#scoreboard", /<script>/);
  await waitForText(page, "#console-log", /files cannot be read or written from here/);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
});

test("a recording that was cut short is scrubbed through in both directions", async (t) => {
  const cwd = createWorkspace();
  execFileSync(process.env.FRAGMIND, ["play", "--minutes", "4", "--record", "match.rec"], { cwd });
  const whole = readFileSync(join(cwd, "match.rec"));
  writeFileSync(join(cwd, "match.rec"), whole.subarray(0, whole.length / 2));
  const server = await serve(t, cwd, "view", "match.rec");
  const page = await openPage(t, server.url);
  await waitUntil(() => /cut short; it plays up to the cut, after 1\d\d/.test(server.stderr));
  await page.click("#pause");
  await waitUntil(async () => (await page.getAttribute("#scrubber", "max")) > 100);
  const panelsAt = async (time) => {
    await page.locator("#scrubber").fill(String(time));
    await waitUntil(async () => Math.abs((await clockSeconds(page)) - time) < 0.15);
    return (
      (await page.locator("#scoreboard").textContent()) +
      (await page.locator("#feed").textContent())
    );
  };
  const early = await panelsAt(40);
  const late = await panelsAt(95);
  assert.notEqual(early, late);
  assert.equal(await panelsAt(40), early);
  for (let step = 0; step < 10; step++) await page.keyboard.press("Comma");
  await waitUntil(async () => Math.abs((await clockSeconds(page)) - 39.5) < 0.11);
});

test("three teams each have a score and a colour, and the hill takes its owner's", async (t) => {
  const options = ["--mode", "hill", "--teams", "3", "--bots", "3"];
  const server = await serve(t, createWorkspace(), "view", "hall.map", ...options);
  const page = await openPage(t, server.url + FROM_ABOVE);
  // The page replaces these elements all the time, so each is found and read in one step.
  const readAll = (selector) =>
    page.evaluate((selector) => {
      const elements = [...document.querySelectorAll(selector)];
      return elements.map(({ title, textContent, style }) => ({
        title,
        text: textContent,
        colour: style.color,
      }));
    }, selector);
  await waitUntil(async () => (await readAll("#team-scores b")).length === 3);
  const scores = await readAll("#team-scores b");
  const teams = scores.map(({ title }) => title);
  const teamColours = scores.map(({ colour }) => colour);
  assert.deepEqual(teams, ["red", "blue", "green"]);
  assert.equal(new Set(teamColours).size, 3);
  await waitUntil(async () => {
    const names = await readAll("#scoreboard td:first-child");
    return names.map(({ colour }) => colour).join() === teamColours.join();
  });

  // A bot on its own takes the hill without a fight.
  await runCommand(page, "bot_kick_all; bot_add");
  await page.selectOption("#speed", "4");
  const hill = await waitUntil(async () => {
    const labels = await readAll("#labels span");
    return labels.find(({ text }) => text.startsWith("hill ("));
  });
  const owner = scores.find(({ title }) => hill.text === `hill (${title})`);
  assert.equal(hill.colour, owner.colour);
  await waitForText(page, "#team-scores", /[1-9]/);
  await screenshot(page, "hill");
});

test("a person joins in a bot's place, walks, shoots a bot and gives an order", async (t) => {
  const cwd = createWorkspace();
  writeFileSync(join(cwd, "calm.cfg"), "botdontshoot 1");
  const page = await openPage(
    t,
    (await serve(t, cwd, "view", "hall.map", "--bots", "4", "--mode", "team", "--exec", "calm.cfg"))
      .url,
  );
  let snapshot;
  const events = [];
  await page.exposeFunction("recordMessage", (message) => {
    if (message.type === "snapshot") snapshot = message;
    else events.push(message);
  });
  await page.evaluate(() => {
    new WebSocket(`ws://${location.host}/stream`).onmessage = ({ data }) => {
      if (/"(snapshot|event)"/.test(data)) window.recordMessage(JSON.parse(data));
    };
  });
  await page.click("#play");
  await waitForText(page, "#vitals", /\d+ health/);
  await waitUntil(async () => (await page.locator("#scoreboard tr").count()) === 4);
  const me = () => snapshot?.players.find(({ name }) => name === "You");
  const start = await waitUntil(() => me()?.at);
  await page.keyboard.down("KeyA");
  await waitUntil(() => Math.hypot(me().at[0] - start[0], me().at[1] - start[1]) > 150);
  await page.keyboard.up("KeyA");
  await page.keyboard.press("KeyF");
  await waitForText(page, "#feed", /You calls “Follow me!”/);
  // A bot with an enemy upon it refuses, and where nobody shoots, enemies stay.
  await runCommand(page, `bot_kick_all; bot_team ${me().team}; bot_add`);
  await waitUntil(async () => {
    await page.keyboard.press("KeyF");
    await page.waitForTimeout(250);
    return events.some(({ kind, to }) => kind === "behaviour" && /follow/.test(to));
  });

  await waitForText(page, "#order-answer", /^\w+ will do it\.$/);

  // On a busy machine the test's aim lags, and would spend its ammunition on a running bot.
  await runCommand(page, "botskill 5; bot_speed 5 0.1");
  await runCommand(page, `bot_kick_all; bot_team ${me().team === "red" ? "blue" : "red"}; bot_add`);
  await screenshot(page, "playing");
  const hurtsEnemy = async () => {
    const enemy = snapshot.players.find(({ team, at }) => team !== me().team && at);
    if (!enemy || !me().at) return false;
    const [east, north, up] = enemy.at.map((part, axis) => part - me().at[axis]);
    const yaw = toDegrees(Math.atan2(north, east));
    const pitch = toDegrees(Math.atan2(20 - up, Math.hypot(east, north)));
    const turn = {
      movementX: Math.round(10 * (((me().view[1] - yaw + 900) % 360) - 180)),
      movementY: Math.round(10 * (pitch - me().view[0])),
    };
    await page.evaluate(
      (turn) =>
        document
          .getElementById("view")
          .dispatchEvent(new MouseEvent("mousemove", { ...turn, buttons: 1 })),
      turn,
    );
    await page.waitForTimeout(150);
    // Nobody else shoots, and health wears off only down to 100.
    return enemy.vitals[0] < 90;
  };
  await waitUntil(hurtsEnemy);
  await waitForText(page, "#hit-sign", /^\d+$/);
  await page.keyboard.press("KeyP");
  await waitUntil(() => !me());
});

test("in a bomb round the page shows the cover, the clock, and why a bot has chosen its place", async (t) => {
  const server = await serve(t, createWorkspace(), "view", "depot", "--bots", "10");
  const page = await openPage(t, server.url);
  await waitForText(page, "#layers", /Cover \([1-9]\d+\).*Chokepoints \([1-9]/);
  await waitForText(page, "#time-left", /^\d+ s left$/);
  await page.getByLabel(/^Cover/).check();
  await page.getByLabel(/^Chokepoints/).check();
  await page.click("#view");
  await waitUntil(async () => {
    await page.keyboard.press("KeyN");
    await page.waitForTimeout(200);
    return /Place for .*Needs .*Scores [\d.]+: .* × /.test(await page.textContent("#inspector"));
  });
  await waitForText(page, "#inspector", /Team plan(\w+, (attacker|defender): [\w ,()-]+){5}/);
  await screenshot(page, "cover");
});
