// The server refuses other sites, and no tab can stall the match.
import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { test } from "node:test";
import { createWorkspace, serve, waitUntil } from "./support.mjs";

const UPGRADE = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": 13,
  "Sec-WebSocket-Key": "MDEyMzQ1Njc4OWFiY2RlZg==",
};

async function request(t, url, path, headers) {
  const { host, hostname, port } = new URL(url);
  const socket = connect(port, hostname).on("error", () => {});
  t.after(() => socket.destroy());
  const lines = Object.entries({ Host: host, ...headers }).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  socket.write(`GET ${path} HTTP/1.1\r\n${lines.join("")}\r\n`);
  const [answer] = await once(socket, "data");
  return { socket, status: Number(String(answer).split(" ")[1]) };
}

/** Returns a short text frame, with a mask that changes nothing. */
function textFrame(action) {
  const text = Buffer.from(JSON.stringify(action));
  return Buffer.concat([Buffer.from([0x81, 0x80 | text.length, 0, 0, 0, 0]), text]);
}

test("it listens on loopback, and refuses another site's name and origin", async (t) => {
  const { url } = await serve(t, createWorkspace(), "view", "hall.map");
  const status = async (path, headers) => (await request(t, url, path, headers)).status;
  assert.match(url, /^http:\/\/127\.0\.0\.1:/);
  assert.equal(await status("/", {}), 200);
  assert.equal(await status("/stream", { ...UPGRADE, Origin: new URL(url).origin }), 101);
  for (const Host of ["other.example", "localhost.other.example", "192.0.2.1"]) {
    assert.equal(await status("/", { Host }), 403);
  }
  for (const Origin of ["http://other.example", "null", "http://127.0.0.1:1"]) {
    assert.equal(await status("/stream", { ...UPGRADE, Origin }), 403);
  }
});

test("a tab that reads nothing, sends nonsense or closes in mid-play does not hold the match up", async (t) => {
  const { url } = await serve(t, createWorkspace(), "view", "--bots", "12");
  const [stalled, closing, watcher] = await Promise.all(
    [1, 2, 3].map(() => request(t, url, "/stream", UPGRADE)),
  );
  stalled.socket.pause();
  const nonsense = [
    { do: "drop", at: [1e38, 0, 0], yaw: 0, alone: false },
    { do: "route", from: [0, 0, 1e30], to: [0, 0, 0] },
    { do: "export", format: 99 },
    { do: 1 },
  ];
  let receivedBytes = 0;
  let lastSnapshot = "";
  watcher.socket.on("data", (data) => {
    receivedBytes += data.length;
    lastSnapshot = String(data).match(/"players".*?"snapshot"/s)?.[0] ?? lastSnapshot;
  });
  closing.socket.write(
    Buffer.concat([{ do: "join" }, ...nonsense, { do: "speed", speed: 64 }].map(textFrame)),
  );
  await waitUntil(() => lastSnapshot.includes('"You"'));
  closing.socket.destroy();
  // That is more than the stalled tab's socket can hold.
  await waitUntil(() => receivedBytes > 24e6 && !lastSnapshot.includes('"You"'));
});
