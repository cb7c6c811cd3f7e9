// The steps that the tests of the waypoint editor share.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { FROM_ABOVE, openPage, pixelOf, serve, waitForText, waitUntil } from "./support.mjs";

/** Points are added along this line, on the floor west of the hall's trench. */
export const WEST = -300;

export const clickButton = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const readText = (cwd, file) => readFileSync(join(cwd, file), "utf8");
export const namesIn = (text) => [...text.matchAll(/name = "(.*?)"/g)].map((match) => match[1]);
export const unsavedFiles = (cwd) => readdirSync(cwd).filter((name) => name.includes("unsaved"));

/** Returns the text of a waypoint file with these points, one north of the other. */
export function waypointFile(...names) {
  const points = names.map(
    (name, index) => `{ name = "${name}", at = [-200, ${100 * index}, 32] },\n`,
  );
  return `version = 1\npoints = [\n${points.join("")}]\n`;
}

export function startViewer(test, cwd, map = "hall.map", ...args) {
  return serve(test, cwd, "view", map, "--bots", "0", ...args);
}

export async function openEditor(test, server) {
  const page = await openPage(test, server.url + FROM_ABOVE);
  await showEditor(page);
  return page;
}

export async function showEditor(page) {
  await waitForText(page, "#title", /deathmatch/);
  await waitForText(page, "#file-in-use", /./);
  await clickButton(page, "Edit waypoints");
}

/** Starts the viewer again on the same port, so that the open page connects to it. */
export async function restart(test, cwd, page, ...args) {
  await waitForText(page, "#edit-warning", /not answering/);
  const server = await serve(
    test,
    cwd,
    "view",
    ...args,
    "--bots",
    "0",
    "--port",
    new URL(page.url()).port,
  );
  await waitForText(page, "#edit-warning", /^$/);
  return server;
}

export async function addPoints(page, ...northings) {
  await clickButton(page, "Add");
  for (const y of northings) await page.mouse.click(...pixelOf(WEST, y));
}

/** Waits until the points that are drawn are exactly these. */
export function waitForPoints(page, ...names) {
  const drawn = async () => {
    const labels = await page.locator("#labels span").allTextContents();
    // The other labels, such as the findings of lint, are never a single word.
    return [...new Set(labels.filter((label) => /^\w+$/.test(label)))].sort().join();
  };
  return waitUntil(
    async () => (await drawn()) === names.sort().join(),
    async () => `the points ${names}, and not ${await drawn()}`,
  );
}

export function clearNotice(page) {
  return page.evaluate(() => (document.getElementById("notice").textContent = ""));
}

export async function save(page) {
  await clearNotice(page);
  await clickButton(page, "Save");
  await waitForText(page, "#notice", /^Saved/);
}

/**
 * Reloads the page with a relay on its socket, which can hold back fragmind's messages and change
 * the page's.
 */
export async function interceptSocket(page) {
  const control = { isHolding: false, rewrite: (message) => message };
  const held = [];
  await page.routeWebSocket(/stream/, (socket) => {
    const server = socket.connectToServer();
    socket.onMessage((message) => server.send(control.rewrite(message)));
    server.onMessage((message) => {
      if (/"type":"(snapshot|minds)"/.test(message)) return;
      if (control.isHolding) held.push(message);
      else socket.send(message);
    });
    control.release = () => {
      control.isHolding = false;
      for (const message of held.splice(0)) socket.send(message);
    };
  });
  await page.reload();
  await showEditor(page);
  return control;
}
