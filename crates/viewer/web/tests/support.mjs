// `FRAGMIND` names the binary, and `HALL` and `STOREYS` the maps that the Rust test which runs
// these has written. With `SCREENSHOTS` set to a folder, pictures are left there.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const MARKUP = "<script>window.hacked=1</script>";
const POLL_MILLISECONDS = 50;
const MAX_POLLS = process.env.CI ? 1200 : 240;
const viewport = process.env.SCREENSHOTS
  ? { width: 1440, height: 860 }
  : { width: 1200, height: 720 };
// Without a graphics card every pixel takes time.
const deviceScaleFactor = process.env.SCREENSHOTS ? 1 : 0.25;

/** Creates a folder with the hall in it, for as long as the tests last. */
export function createWorkspace() {
  const folder = mkdtempSync(join(tmpdir(), "fragmind-"));
  copyFileSync(process.env.HALL, join(folder, "hall.map"));
  // A viewer writes its unsaved edits as it ends, so the folder has to outlast the test's other
  // clean-up.
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs fragmind until the test ends, and resolves once it has told its address. */
export async function serve(test, cwd, ...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(process.env.FRAGMIND, [...args, ...port], {
    cwd,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const ended = once(child, "close");
  const stop = (signal) => {
    child.kill(signal);
    return ended;
  };
  const server = { stderr: "", ended, stop };
  child.stderr.on("data", (text) => {
    server.stderr += text;
  });
  test.after(() => stop());
  server.url = await waitUntil(
    () => server.stderr.match(/http:\S+/)?.[0],
    () => server.stderr,
  );
  return server;
}

/** Waits until fragmind has written something to the terminal. */
export function waitForStderr(server, pattern) {
  return waitUntil(
    () => server.stderr.match(pattern),
    () => `${pattern} on the terminal: ${server.stderr}`,
  );
}

export async function openPage(test, url) {
  const folders = process.env.PATH.split(delimiter);
  const executablePath =
    process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  const browser = await chromium.launch({
    executablePath,
    args: ["--enable-unsafe-swiftshader", "--disable-quic"],
  });
  const page = await browser.newPage({ viewport, deviceScaleFactor });
  const problems = [];
  test.after(async () => {
    await browser.close();
    assert.deepEqual(problems, []);
  });
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => {
    const isForeign = new URL(request.url()).origin !== new URL(url).origin;
    if (isForeign) problems.push(request.url());
  });
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  return page;
}

/** Resolves to the first value of `check` that is true. */
export async function waitUntil(check, describe = () => String(check)) {
  for (let tries = 0; tries < MAX_POLLS; tries++) {
    const value = await check();
    if (value) return value;
    await sleep(POLL_MILLISECONDS);
  }
  assert.fail(`gave up on: ${await describe()}`);
}

export async function waitForText(page, selector, pattern) {
  const text = () => page.locator(selector).textContent();
  return waitUntil(
    async () => (await text()).match(pattern),
    async () => `${pattern} in ${selector}: ${await text()}`,
  );
}

export async function runCommand(page, line) {
  await page.keyboard.press("Backquote");
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

export async function clockSeconds(page) {
  const [minutes, seconds] = (await page.locator("#clock").textContent()).split(":").map(Number);
  return 60 * minutes + seconds;
}

/** Plays a match, and returns the events of its log. The recording is `match.rec`. */
export function record(cwd, ...args) {
  const files = ["--record", "match.rec", "--events", "match.jsonl"];
  execFileSync(process.env.FRAGMIND, ["play", ...args, ...files], { cwd });
  return readFileSync(join(cwd, "match.jsonl"), "utf8").trim().split("\n").map(JSON.parse);
}

export const openPanel = (page, id) => page.click(`#${id} summary`);

export async function cameraPosition(page) {
  const [, numbers] = await waitForText(page, "#readout", /camera ([-\d ]+) ·/);
  return numbers.split(" ").map(Number);
}

export async function screenshot(page, name, options = {}) {
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), ...options });
  }
}

const CAMERA_HEIGHT = 1400;
const HALF_FOV_RADIANS = (25 * Math.PI) / 180;
/** An address that ends in this looks straight down on the hall. */
export const FROM_ABOVE = `#0,0,0,90,89,${CAMERA_HEIGHT}`;

/** Returns the pixel at which a position is drawn, when it is seen `FROM_ABOVE`. */
export function pixelOf(x, y, z = 0) {
  const scale = viewport.height / 2 / Math.tan(HALF_FOV_RADIANS) / (CAMERA_HEIGHT - z);
  return [viewport.width / 2 + x * scale, viewport.height / 2 - y * scale];
}
