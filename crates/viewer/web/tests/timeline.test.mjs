// The timeline and the list of events find a moment, in a recording and in a live match.
import assert from "node:assert/strict";
import { test } from "node:test";
import {
  clockSeconds,
  createWorkspace,
  openPage,
  openPanel,
  record,
  runCommand,
  screenshot,
  serve,
  waitForText,
  waitUntil,
} from "./support.mjs";

const waitForClock = (page, seconds, tolerance) =>
  waitUntil(async () => Math.abs((await clockSeconds(page)) - seconds) <= tolerance);

test("in a two-hour recording, three actions find a kill and its cause, and the far left is the start", async (t) => {
  const cwd = createWorkspace();
  const events = record(cwd, "hall.map", "--bots", "2", "--minutes", "120", "--tick-rate", "20");
  const kills = events.filter(({ event }) => event === "kill");
  const kill = kills.findLast(({ killer, victim, t }) => killer && killer !== victim && t < 7000);
  const page = await openPage(t, (await serve(t, cwd, "view", "match.rec")).url);
  await waitForText(page, "#length", /^1(19:59|20:00)/);
  await waitUntil(async () => Number(await page.textContent("#events-count")) >= kills.length);

  const minute = Math.floor(kill.t / 60);
  await openPanel(page, "events");
  await page.fill("#events-search", `${minute}: ${kill.killer} killed ${kill.victim}`);
  await page
    .locator("#events-list button", { hasText: new RegExp(`^${minute}:.*${kill.killer} killed`) })
    .first()
    .click();

  await waitForClock(page, 60 * minute + 30, 31);
  await waitForText(
    page,
    "#inspector",
    new RegExp(`^×${kill.victim} .*\\d+ health.*Why\\d+:\\d\\d\\.\\d\\w`),
  );
  await page.waitForSelector("[data-camera=follow][aria-pressed=true]");
  await screenshot(page, "kill");

  await page.keyboard.press("Space");
  await waitForText(page, "#labels", new RegExp(`${kill.victim} †`));
  await page.keyboard.press("Space");
  await page.locator("#scrubber").focus();
  await page.keyboard.press("Home");
  await waitForClock(page, 0, 0);
  await waitUntil(async () => !/[1-9]/.test(await page.textContent("#scoreboard")));
  assert.equal(await page.textContent("#feed"), "");
});

test("after a jump, a bot's reasons are there however old they are, and its band is drawn", async (t) => {
  const cwd = createWorkspace();
  record(cwd, "hall.map", "--bots", "1", "--minutes", "1");
  const page = await openPage(t, (await serve(t, cwd, "view", "match.rec")).url);
  await waitForText(page, "#length", /^(0:59|1:00)/);
  await page.click("#pause");
  await page.locator("#scrubber").fill("20");
  await waitForClock(page, 20, 0.15);
  await page.keyboard.press("KeyN");
  await waitForText(page, "#inspector", /Why.*0:0[0-7]\.\d\w/);
  await waitUntil(() =>
    page.evaluate(() => {
      const canvas = document.getElementById("timeline");
      const [, , , opacity] = canvas.getContext("2d").getImageData(canvas.width / 2, 20, 1, 1).data;
      return opacity > 0;
    }),
  );
});

test("a live match is wound back in two tabs at once, and a command brings it back to the present", async (t) => {
  const { url } = await serve(t, createWorkspace(), "view", "hall.map", "--bots", "4");
  const first = await openPage(t, url);
  const second = await openPage(t, url);
  await first.selectOption("#speed", "8");
  await waitUntil(
    async () =>
      (await clockSeconds(second)) > 20 && Number(await second.textContent("#events-count")) > 0,
  );
  await first.click("#pause");
  await second.waitForSelector("#pause[aria-pressed=true]");

  await first.locator("#scrubber").fill("1");
  for (const page of [first, second]) await waitForClock(page, 1, 0.15);
  await second.waitForSelector("#to-present");
  await runCommand(second, "bot_add");
  for (const page of [first, second]) {
    await waitUntil(async () => (await page.locator("#scoreboard tr").count()) === 5);
    assert.ok((await clockSeconds(page)) > 20);
  }
  await runCommand(first, "bot_chat 0");
  await waitForText(first, "#console-log", /> bot_chat 0\w/);
});

test("a capture has one line", async (t) => {
  const cwd = createWorkspace();
  record(cwd, "village", "--bots", "8", "--minutes", "4");
  const page = await openPage(t, (await serve(t, cwd, "view", "match.rec")).url);
  await waitForText(page, "#length", /^(3:59|4:00)/);
  await openPanel(page, "events");
  await page.fill("#events-search", "capture");
  await waitUntil(async () => (await page.locator("#events-list button").count()) > 2);
  const rows = await page.locator("#events-list button").allTextContents();
  const captures = rows.map((row) => {
    const [, minutes, seconds, text] = row.match(/^(\d+):(\S+) (.*)/);
    return { time: 60 * minutes + Number(seconds), text };
  });
  for (const [index, { time, text }] of captures.entries()) {
    const repeats = captures
      .slice(0, index)
      .filter((other) => other.text === text && other.time - time < 6);
    assert.deepEqual(repeats, [], text);
  }
});
