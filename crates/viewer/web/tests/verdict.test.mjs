// The page shows the same verdict on a map as the audit does.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createWorkspace, openPage, screenshot, serve, waitForText } from "./support.mjs";

const SPAWN_OVER_NOTHING = '{\n"classname" "info_player_deathmatch"\n"origin" "9000 0 24"\n}\n';

test("a map with a cut-off spawn point is not playable, live and in a recording", async (t) => {
  const folder = createWorkspace();
  const sound = await openPage(t, (await serve(t, folder, "view", "hall.map")).url);
  await waitForText(sound, "#playable", /^playable$/);

  appendFileSync(join(folder, "hall.map"), SPAWN_OVER_NOTHING);
  const play = ["play", "hall.map", "--minutes", "0.1", "--record", "match.rec"];
  execFileSync(process.env.FRAGMIND, play, { cwd: folder });
  for (const source of ["hall.map", "match.rec"]) {
    const page = await openPage(t, (await serve(t, folder, "view", source)).url);
    await waitForText(page, "#playable", /^not playable$/);
    assert.match(await page.locator("#problems-list").textContent(), /cut-off-spawn: .* 9000 0/);
    await screenshot(page, "verdict");
  }
});
