// Problems, entities and cameras show what the user came for, in a small window and by keyboard too.
import assert from "node:assert/strict";
import { appendFileSync, copyFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { clickButton } from "./editor-support.mjs";
import {
  cameraPosition,
  createWorkspace,
  FROM_ABOVE,
  openPage,
  openPanel,
  pixelOf,
  runCommand,
  screenshot,
  serve,
  waitForText,
  waitUntil,
} from "./support.mjs";

const entity = (keys) =>
  `{\n${Object.entries(keys)
    .map(([key, value]) => `"${key}" "${value}"\n`)
    .join("")}}\n`;
const rowCount = (page) => page.locator("#scoreboard tr").count();

test("every unreachable pickup is listed with its reason, and a click flies there", async (t) => {
  const cwd = createWorkspace();
  for (let x = -400; x < 400; x += 100) {
    appendFileSync(
      join(cwd, "hall.map"),
      entity({ classname: "item_health", origin: `${x} 0 480`, spawnflags: 1 }),
    );
  }
  const page = await openPage(t, (await serve(t, cwd, "view", "hall.map", "--bots", "0")).url);
  await waitForText(page, "#problems-list", /(item_\w+ is unreachable: it is too high.*){9}/);
  await page.locator("#problems-list button", { hasText: "item_quad" }).click();
  await waitUntil(async () => {
    const [x, y, z] = await cameraPosition(page);
    return Math.abs(Math.hypot(x - 300, y + 300, z - 450) - 900) < 20;
  });
  await page.mouse.click(600, 360);
  await waitForText(page, "#entity", /item_quad.*Unreachable: it is too high.*spawnflags1/);
  await screenshot(page, "problems");
});

test("an entity shows its keys and connections, and is fired from its panel", async (t) => {
  const cwd = createWorkspace();
  const generator = {
    classname: "bot_generator",
    targetname: "the maker",
    origin: "300 -200 24",
    team: "red",
    count: -1,
    maxActive: 3,
  };
  const relay = {
    classname: "logic_relay",
    targetname: "start",
    origin: "-200 -200 24",
    OnTrigger: "the maker,SpawnBot,,0.5,-1",
  };
  appendFileSync(join(cwd, "hall.map"), entity(generator) + entity(relay));
  const page = await openPage(
    t,
    (await serve(t, cwd, "view", "hall.map", "--bots", "0", "--mode", "team")).url + FROM_ABOVE,
  );
  await waitForText(page, "#entities-count", /[1-9]/);
  await waitForText(page, "#readout", /camera 0 /);
  await page.mouse.click(...pixelOf(-200, -200, 24));
  await waitForText(
    page,
    "#entity",
    /start logic_relay.*OnTrigger → the maker: SpawnBot +after 0.5 s/i,
  );
  await page.getByLabel("Input", { exact: true }).selectOption("Trigger");
  const before = await rowCount(page);
  await clickButton(page, "Fire");
  await waitUntil(async () => (await rowCount(page)) > before);
  await clickButton(page, "the maker bot_generator");
  await waitForText(page, "#entity", /maxActive3.*Targeted bystart/i);
  await screenshot(page, "entity");
});

test("the bots that a map's script has brought can be kicked", async (t) => {
  const page = await openPage(t, (await serve(t, createWorkspace(), "view", "range")).url);
  await waitUntil(async () => (await rowCount(page)) > 0);
  await page.click("#pause");
  const name = await page.locator("#scoreboard button").first().textContent();
  await runCommand(page, `bot_kick "${name}"`);
  await waitUntil(async () => !(await page.textContent("#scoreboard")).includes(name));
  await runCommand(page, "bot_kick all");
  await waitUntil(async () => (await rowCount(page)) === 0);
  await page.click("#add-bot");
  await waitUntil(async () => (await rowCount(page)) === 1);
  await page.click("#kick-bot");
  await waitUntil(async () => (await rowCount(page)) === 0);
});

test("the cut follows a bot under a balcony, and Esc goes back to orbit", async (t) => {
  const cwd = createWorkspace();
  copyFileSync(process.env.STOREYS, join(cwd, "storeys.map"));
  appendFileSync(
    join(cwd, "storeys.map"),
    entity({ classname: "bot_action_point", targetname: "upstairs", origin: "-200 0 216" }),
  );
  const page = await openPage(
    t,
    (await serve(t, cwd, "view", "storeys.map", "--bots", "1")).url + FROM_ABOVE,
  );
  await waitForText(page, "#labels", /upstairs/);
  await page.click("#pause");
  await clickButton(page, "Follow");
  await waitUntil(async () => !/upstairs/.test(await page.textContent("#labels")));
  await page.keyboard.press("Escape");
  await page.waitForSelector("[data-camera=orbit][aria-pressed=true]");

  await page.click("#route");
  await page.waitForSelector("#route[aria-pressed=true]");
  await page.keyboard.press("Escape");
  await page.waitForSelector("#route[aria-pressed=false]");
});

test("at 800 by 600 no notice covers a button, and the keyboard reaches the panels", async (t) => {
  const page = await openPage(
    t,
    (await serve(t, createWorkspace(), "view", "hall.map", "--bots", "2")).url,
  );
  await page.setViewportSize({ width: 800, height: 600 });
  await waitUntil(async () => (await rowCount(page)) === 2);
  const isFocused = (selector) =>
    page.evaluate((selector) => document.activeElement.matches(selector), selector);
  while (!(await isFocused("#scoreboard button"))) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForSelector("#inspector");
  assert.ok(await page.isHidden("#editor"));

  await clickButton(page, "Play");
  await page.waitForSelector("#hud");
  await page.evaluate(() => document.exitPointerLock());
  await clickButton(page, "Edit waypoints");
  await page.waitForSelector("#hud", { state: "hidden" });
  await runCommand(page, "a_command_that_does_not_exist_and_has_a_long_name");
  await clickButton(page, "Save");
  await waitForText(page, "#notice", /./);
  const covered = await page.evaluate(() => {
    const notice = document.getElementById("notice").getBoundingClientRect();
    const isInTheWay = ({ left, right, top, bottom }) =>
      right > innerWidth ||
      (left < notice.right && right > notice.left && top < notice.bottom && bottom > notice.top);
    const buttons = [...document.querySelectorAll("button")];
    return buttons
      .filter((button) => isInTheWay(button.getBoundingClientRect()))
      .map((button) => button.textContent);
  });
  assert.deepEqual(covered, []);
  await screenshot(page, "small");
});

test("a person's view moves before the game has answered, and their weapon keys are fixed", async (t) => {
  const page = await openPage(
    t,
    (await serve(t, createWorkspace(), "view", "hall.map", "--bots", "0")).url,
  );
  let isHolding = false;
  await page.routeWebSocket(/stream/, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (!isHolding) socket.send(message);
    });
  });
  await page.reload();
  await clickButton(page, "Play");
  await waitForText(page, "#arsenal", /gauntlet +\[1\]machinegun \d+ \[2\]$/);
  const start = await waitUntil(async () => {
    const position = await cameraPosition(page);
    return Math.abs(position[0]) === 400 && position[2] === 50 && position;
  });

  isHolding = true;
  await page.keyboard.down("KeyA");
  await waitUntil(async () => Math.abs((await cameraPosition(page))[1] - start[1]) > 30);
  await page.keyboard.up("KeyA");
});

test("the bots on a real server are watched, wound back and commanded", async (t) => {
  const options = [
    "--game",
    "quakeworld",
    "--data",
    process.env.QUAKE_FOLDER,
    "--bots",
    "2",
    "--view",
  ];
  const { url } = await serve(t, createWorkspace(), "join", process.env.QUAKE_SERVER, ...options);
  const page = await openPage(t, url);
  await waitUntil(async () => (await rowCount(page)) === 2);
  await page.keyboard.press("KeyN");
  await waitForText(page, "#inspector", /\d+ health.*Why\d/);
  await runCommand(page, "bot_add");
  await waitUntil(async () => (await rowCount(page)) === 3);
  await screenshot(page, "server");

  await page.click("#pause");
  await page.locator("#scrubber").focus();
  await page.keyboard.press("Home");
  await waitUntil(async () => (await rowCount(page)) < 3);
  await clickButton(page, "Back to live");
  await waitUntil(async () => (await rowCount(page)) === 3);
  await openPanel(page, "entities");
  await waitForText(page, "#entities-list", /info_player/);
});
