// `FRAGMIND` names the binary, and `HALL` and `STOREYS` the maps that the Rust test which runs these has written.
// With `SCREENSHOTS` set to a folder, pictures are left there.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

export const MARKUP = "<script>window.hacked=1</script>";
const viewport = process.env.SCREENSHOTS ? { width: 1440, height: 860 } : { width: 1200, height: 720 };
// Without a graphics card every pixel takes time.
const deviceScaleFactor = process.env.SCREENSHOTS ? 1 : 0.25;

/** A folder with the hall in it, for as long as the tests last. */
export function workspace() {
  const folder = mkdtempSync(join(tmpdir(), "fragmind-"));
  copyFileSync(process.env.HALL, join(folder, "hall.map"));
  // A viewer writes its unsaved edits as it ends, so the folder has to outlast the test's other clean-up.
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs fragmind until the test ends, and resolves once it has told its address. */
export async function serve(test, cwd, ...words) {
  const port = words.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(process.env.FRAGMIND, [...words, ...port], { cwd, stdio: ["ignore", "ignore", "pipe"] });
  const ended = once(child, "close");
  const stop = (signal) => {
    child.kill(signal);
    return ended;
  };
  const server = { said: "", ended, stop };
  child.stderr.on("data", (text) => (server.said += text));
  test.after(() => stop());
  server.url = await until(
    () => server.said.match(/http:\S+/)?.[0],
    () => server.said,
  );
  return server;
}

/** Waits until fragmind has written something to the terminal. */
export function says(server, pattern) {
  return until(
    () => server.said.match(pattern),
    () => `${pattern} on the terminal: ${server.said}`,
  );
}

export async function open(test, url) {
  const folders = process.env.PATH.split(delimiter);
  const executablePath = process.env.CHROMIUM ?? folders.map((folder) => join(folder, "chromium")).find(existsSync);
  const browser = await chromium.launch({ executablePath, args: ["--enable-unsafe-swiftshader", "--disable-quic"] });
  const [page, problems] = [await browser.newPage({ viewport, deviceScaleFactor }), []];
  test.after(async () => {
    await browser.close();
    assert.deepEqual(problems, []);
  });
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on(
    "request",
    (request) => new URL(request.url()).origin === new URL(url).origin || problems.push(request.url()),
  );
  page.on("dialog", (dialog) => dialog.accept());
  await page.goto(url);
  return page;
}

/** Resolves to the first value of `check` that is true. */
export async function until(check, describe = () => String(check)) {
  for (let tries = 0; tries < (process.env.CI ? 1200 : 240); tries++) {
    const value = await check();
    if (value) return value;
    await sleep(50);
  }
  assert.fail(`gave up on: ${await describe()}`);
}

export async function shows(page, selector, pattern) {
  const text = () => page.locator(selector).textContent();
  return until(
    async () => (await text()).match(pattern),
    async () => `${pattern} in ${selector}: ${await text()}`,
  );
}

export async function command(page, line) {
  await page.keyboard.press("Backquote");
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
}

export async function seconds(page) {
  const [minutes, rest] = (await page.locator("#clock").textContent()).split(":").map(Number);
  return 60 * minutes + rest;
}

export async function photograph(page, name, options = {}) {
  if (process.env.SCREENSHOTS)
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), ...options });
}

/** The end of an address that looks straight down on the hall, and the pixel of a place in it from there. */
export const FROM_ABOVE = "#0,0,0,90,89,1400";
export function pixel(x, y, z = 0) {
  const scale = viewport.height / 2 / Math.tan((25 * Math.PI) / 180) / (1400 - z);
  return [viewport.width / 2 + x * scale, viewport.height / 2 - y * scale];
}
