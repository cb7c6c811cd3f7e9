// The feed tells who has killed whom.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  createWorkspace,
  openPage,
  runCommand,
  serve,
  waitForText,
  waitUntil,
} from "./support.mjs";

// The only weapon is a grenade that hangs in the air for a while, and then clears the whole hall.
const SLOW_GRENADES = `version = 1
name = "slow grenades"
based_on = "openarena"
without = ["weapons", "items"]
items = []
player = { self_damage = 0 }

[[weapons]]
name = "grenade"
start = true
damage = 100
refire = 1
projectile = { speed = 1, fuse = 8, splash = 2000, radius = 3000 }
`;

test("a bot that has been removed is named for its grenade's kill", async (t) => {
  const cwd = createWorkspace();
  writeFileSync(join(cwd, "slow.toml"), SLOW_GRENADES);
  writeFileSync(join(cwd, "calm.cfg"), "botdontshoot 1");
  const options = ["--bots", "2", "--game", "slow.toml", "--exec", "calm.cfg"];
  const page = await openPage(t, (await serve(t, cwd, "view", "hall.map", ...options)).url);
  await page.evaluate(() => {
    new WebSocket(`ws://${location.host}/stream`).onmessage = ({ data }) => {
      if (data.includes('"type":"snapshot"')) window.snapshot = JSON.parse(data);
    };
  });
  const snapshot = () => page.evaluate(() => window.snapshot);
  const names = async () => (await snapshot())?.players.map(({ name }) => name) ?? [];
  await page.click("#play");
  await waitUntil(async () => (await names()).includes("You") && (await names()).length === 2);
  const thrower = (await names()).find((name) => name !== "You");

  await runCommand(page, "botdontshoot 0");
  await waitUntil(async () => (await snapshot()).things.some(({ kind }) => kind === "missile"));
  await runCommand(page, "bot_kick_all");
  await waitUntil(async () => !(await names()).includes(thrower));
  assert.doesNotMatch(await page.textContent("#feed"), /killed/);

  await waitUntil(async () => (await snapshot()).things.every(({ kind }) => kind !== "missile"));
  await waitForText(page, "#feed", new RegExp(`${thrower} killed You grenade`));
});
