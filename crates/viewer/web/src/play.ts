import { Vector2 } from "three";
import type { Connection } from "./connection";
import { find, make, press } from "./dom";
import type { Keyboard } from "./keyboard";
import type { Match } from "./match";
import type { Seat } from "./protocol";
import type { Rig } from "./scene/rig";

const DEGREES_A_COUNT = 0.1;
const ORDERS: Record<string, string | undefined> = {
  KeyF: "Follow me!",
  KeyG: "Advance!",
  KeyH: "Halt!",
  KeyV: "Fall back!",
  KeyB: "Rally round!",
  KeyX: "Fire!",
};
const CONTROLS = "W A S D move · Space jump · C crouch\nMouse fire · Wheel or 1–9 weapon\nE use · R reload · P leave";

/** A person in the match: their mouse and keys go to the game, and they see through their player's eyes. */
export class Play {
  private seat: Seat | null = null;
  private weapon: number | null = null;
  /** As in `MouseEvent.buttons`. */
  private buttons = 0;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly rig: Rig,
    private readonly keyboard: Keyboard,
    private readonly canvas: HTMLElement,
  ) {
    connection.on("seat", ({ seat }) => this.sit(seat));
    keyboard.listen((event) => this.isActive && !event.ctrlKey && !event.metaKey && this.onKey(event));
    addEventListener("keyup", () => this.send());
    addEventListener("blur", () => this.send());
    for (const type of ["mousedown", "mouseup", "mousemove"] as const)
      canvas.addEventListener(type, (event) => this.onMouse(event));
    canvas.addEventListener("wheel", ({ deltaY }) => this.cycle(Math.sign(deltaY)), { passive: true });
  }

  get isActive(): boolean {
    return this.seat !== null;
  }

  toggle(): void {
    if (!this.isActive) this.takeMouse();
    this.connection.send({ do: this.isActive ? "leave" : "join" });
  }

  describe(): void {
    const { match, seat } = this;
    const me = match.player(seat?.player);
    if (!seat || !me) return;
    match.chosen = me.id;
    find("vitals").textContent =
      me.at && me.vitals ? `${me.vitals[0]} health    ${me.vitals[1]} armour` : "Fire to respawn";
    const rows = seat.weapons.map(({ id, rounds }, at) =>
      make(
        "p",
        { className: id === me.weapon ? "chosen" : "" },
        `${match.layout?.weapons[id] ?? ""} ${rounds ?? ""} [${at + 1}]`,
      ),
    );
    find("arsenal").replaceChildren(...rows);
    const orders = me.team ? Object.entries(ORDERS).map(([code, words]) => `\n${words ?? ""}  ${code.slice(3)}`) : [];
    find("controls").textContent =
      `${CONTROLS}\n${document.pointerLockElement ? "Esc frees the mouse" : "Click to aim with the mouse"}\n${orders.join("")}`;
  }

  private sit(seat: Seat | null): void {
    const { rig } = this;
    const before = this.seat;
    this.seat = seat;
    if (Boolean(seat) !== Boolean(before)) {
      rig.setSteered(this.isActive);
      [this.match.chosen, find("hud").hidden] = [seat?.player, !seat];
      press(find("play"), this.isActive);
      if (!seat) document.exitPointerLock();
    }
    if (seat && seat.turns !== before?.turns) {
      [rig.yaw, rig.pitch] = [seat.yaw, 0];
      this.send();
    }
  }

  private takeMouse(): void {
    // Without the lock, which a browser may refuse, the mouse still aims as far as the window reaches.
    this.canvas.requestPointerLock().catch(() => undefined);
  }

  private onKey({ code, repeat }: KeyboardEvent): boolean {
    const order = ORDERS[code];
    if (order && !repeat) this.connection.send({ do: "say", text: order });
    if (code.startsWith("Digit")) this.weapon = this.seat?.weapons[(Number(code.slice(5)) + 9) % 10]?.id ?? null;
    this.send();
    return /^(Key[^P]|Digit|Space|Tab|Escape)/.test(code);
  }

  private onMouse(event: MouseEvent): void {
    if (!this.isActive) return;
    if (event.type === "mousedown" && !document.pointerLockElement) this.takeMouse();
    if (event.type === "mousemove") this.rig.turn(new Vector2(event.movementX, event.movementY), DEGREES_A_COUNT);
    this.buttons = event.buttons;
    this.send();
  }

  private cycle(by: number): void {
    const held = this.seat?.weapons ?? [];
    const at = held.findIndex(({ id }) => id === this.match.player(this.seat?.player)?.weapon);
    this.weapon = held.at((at + by) % held.length)?.id ?? null;
    this.send();
  }

  private send(): void {
    const { keyboard, rig, seat } = this;
    if (!seat) return;
    this.connection.send({
      do: "input",
      turns: seat.turns,
      view: [rig.pitch, rig.yaw],
      keys: [
        keyboard.axis("KeyW", "KeyS"),
        keyboard.axis("KeyD", "KeyA"),
        keyboard.isDown("Space") ? 1 : -Number(keyboard.isDown("KeyC")),
      ],
      duck: keyboard.isDown("KeyC"),
      buttons: [(this.buttons & 1) !== 0, (this.buttons & 2) !== 0, keyboard.isDown("KeyR"), keyboard.isDown("KeyE")],
      weapon: this.weapon,
    });
    this.weapon = null;
  }
}
