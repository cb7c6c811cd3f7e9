import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  command,
  FROM_ABOVE,
  MARKUP,
  open,
  photograph,
  pixel,
  seconds,
  serve,
  shows,
  until,
  workspace,
} from "./support.mjs";

test("a match is watched, paused and stepped, and a bot that is clicked tells why", async (t) => {
  const page = await open(t, (await serve(t, workspace(), "view")).url);
  await page.selectOption("#speed", "4");
  await shows(page, "#feed", /killed/);
  assert.equal(await page.locator("#scoreboard tr").count(), 6);
  await page.click("#pause");
  await page.waitForSelector("#pause[aria-pressed=true]");
  await page.waitForTimeout(400);
  const paused = await seconds(page);
  for (let step = 0; step < 12; step++) await page.keyboard.press("Period", { delay: 40 });
  await until(async () => Math.abs((await seconds(page)) - paused - 0.2) < 0.01);

  const { name, x, y } = await page.evaluate(() => {
    const labels = [...document.querySelectorAll("#labels span")].map((span) => ({
      name: span.textContent,
      box: span.getBoundingClientRect(),
    }));
    const spots = labels.map(({ name, box }) => ({ name, x: box.x + box.width / 2, y: box.bottom + 10 }));
    const isAlone = (spot) =>
      spots.every((other) => other === spot || Math.hypot(other.x - spot.x, other.y - spot.y) > 20);
    return spots.find((spot) => isAlone(spot) && document.elementFromPoint(spot.x, spot.y).id === "view");
  });
  await page.mouse.click(x, y);
  await shows(
    page,
    "#insight",
    new RegExp(`^×${name} tactician, normal.*Behaviour stack\\w+.*Believes.*Why\\d:\\d\\d\\.\\d\\w[\\w ]+: \\w`),
  );
  await photograph(page, "built-in");
  const views = new Set();
  for (const camera of ["eyes", "follow", "free"]) {
    await page.click(`[data-camera=${camera}]`);
    if (camera === "free") await page.keyboard.press("KeyW", { delay: 600 });
    await until(async () => views.size < views.add(await page.locator("#readout").textContent()).size);
  }
});

test("layers, routes and the console work, and a name that is markup stays text", async (t) => {
  const page = await open(t, (await serve(t, workspace(), "view", "hall.map", "--bots", "0")).url + FROM_ABOVE);
  await shows(page, "#labels", /item_quad: it is too high/);
  await shows(page, "#labels", new RegExp(MARKUP));
  const before = await page.screenshot({ clip: { x: 400, y: 200, width: 300, height: 300 } });
  await page.getByLabel("Areas").check();
  await until(async () => !before.equals(await page.screenshot({ clip: { x: 400, y: 200, width: 300, height: 300 } })));
  await page.click("#route");
  await page.mouse.click(...pixel(-400, -300));
  await page.mouse.click(...pixel(-400, 300));
  const [, length] = await shows(page, "#notice", /route is (\d+) units/);
  assert.ok(Math.abs(length - 600) < 32, length);
  await command(page, `addbot 1 "${MARKUP}"; exec secrets.cfg`);
  await shows(page, "#scoreboard", /<script>/);
  await shows(page, "#console-log", /files cannot be read or written from here/);
  assert.equal(await page.evaluate(() => window.hacked), undefined);
});

test("a recording that was cut short is scrubbed through in both directions", async (t) => {
  const cwd = workspace();
  execFileSync(process.env.FRAGMIND, ["play", "--minutes", "4", "--record", "match.rec"], { cwd });
  const whole = readFileSync(join(cwd, "match.rec"));
  writeFileSync(join(cwd, "match.rec"), whole.subarray(0, whole.length / 2));
  const server = await serve(t, cwd, "view", "match.rec");
  const page = await open(t, server.url);
  await until(() => /cut short; it plays up to the cut, after 1\d\d/.test(server.said));
  await page.click("#pause");
  await until(async () => (await page.getAttribute("#scrubber", "max")) > 100);
  const at = async (time) => {
    await page.locator("#scrubber").fill(String(time));
    await until(async () => Math.abs((await seconds(page)) - time) < 0.15);
    return (await page.locator("#scoreboard").textContent()) + (await page.locator("#feed").textContent());
  };
  const [early, late] = [await at(40), await at(95)];
  assert.notEqual(early, late);
  assert.equal(await at(40), early);
  for (let step = 0; step < 10; step++) await page.keyboard.press("Comma");
  await until(async () => Math.abs((await seconds(page)) - 39.5) < 0.11);
});

test("a person joins in a bot's place, walks, shoots a bot and gives an order", async (t) => {
  const cwd = workspace();
  writeFileSync(join(cwd, "calm.cfg"), "botdontshoot 1");
  const page = await open(
    t,
    (await serve(t, cwd, "view", "hall.map", "--bots", "4", "--mode", "team", "--exec", "calm.cfg")).url,
  );
  let [snapshot, events] = [undefined, []];
  await page.exposeFunction("overhear", (message) =>
    message.type === "snapshot" ? (snapshot = message) : events.push(message),
  );
  await page.evaluate(() => {
    new WebSocket(`ws://${location.host}/stream`).onmessage = ({ data }) =>
      /"(snapshot|event)"/.test(data) && window.overhear(JSON.parse(data));
  });
  await page.click("#play");
  await shows(page, "#vitals", /\d+ health/);
  await until(async () => (await page.locator("#scoreboard tr").count()) === 4);
  const me = () => snapshot?.players.find(({ name }) => name === "You");
  const start = await until(() => me()?.at);
  await page.keyboard.down("KeyA");
  await until(() => Math.hypot(me().at[0] - start[0], me().at[1] - start[1]) > 150);
  await page.keyboard.up("KeyA");
  await page.keyboard.press("KeyF");
  await shows(page, "#feed", /You calls “Follow me!”/);
  // A bot with an enemy upon it refuses, and where nobody shoots, enemies stay.
  await command(page, `bot_kick_all; bot_team ${me().team}; bot_add`);
  await until(async () => {
    await page.keyboard.press("KeyF");
    await page.waitForTimeout(250);
    return events.some(({ kind, to }) => kind === "behaviour" && /follow/.test(to));
  });

  await command(page, `bot_kick_all; bot_team ${me().team === "red" ? "blue" : "red"}; bot_add`);
  await photograph(page, "playing");
  const hurtsEnemy = async () => {
    const enemy = snapshot.players.find(({ team, at }) => team !== me().team && at);
    if (!enemy || !me().at) return false;
    const [east, north, up] = enemy.at.map((part, axis) => part - me().at[axis]);
    const [yaw, pitch] = [Math.atan2(north, east), Math.atan2(20 - up, Math.hypot(east, north))].map(
      (angle) => (angle * 180) / Math.PI,
    );
    const turn = {
      movementX: Math.round(10 * (((me().view[1] - yaw + 900) % 360) - 180)),
      movementY: Math.round(10 * (pitch - me().view[0])),
    };
    await page.evaluate(
      (turn) => document.getElementById("view").dispatchEvent(new MouseEvent("mousemove", { ...turn, buttons: 1 })),
      turn,
    );
    await page.waitForTimeout(150);
    // Nobody else shoots, and health wears off only down to 100.
    return enemy.vitals[0] < 90;
  };
  await until(hurtsEnemy);
  await page.keyboard.press("KeyP");
  await until(() => !me());
});
