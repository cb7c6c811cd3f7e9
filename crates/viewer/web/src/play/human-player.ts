/** A person in the match. Their mouse and keys go to the game, and they see in first person. */
import { Vector2 } from "three";
import type { Connection } from "../connection";
import { byId, createElement, setPressed } from "../dom";
import { hasCtrl, type Keyboard } from "../keyboard";
import type { Match } from "../match";
import type { HumanStatus, Input, Player } from "../protocol";
import type { CameraController } from "../scene/camera-controller";
import type { Level } from "../scene/level";
import { LEFT_BUTTON_BIT, RIGHT_BUTTON_BIT } from "../scene/pointer";
import type { Viewport } from "../scene/viewport";
import { Prediction } from "./prediction";
import { HudFeedback } from "./hud-feedback";
import { Sounds } from "./sounds";

const DEGREES_PER_MOUSE_COUNT = 0.1;
/** The keys for the weapons run from 1 to 9, and then 0. */
const WEAPON_DIGITS = "1234567890";
const WEAPON_KEYS = Array.from(WEAPON_DIGITS, (digit) => `Digit${digit}`);
const ORDER_KEYS = new Map([
  ["KeyF", "Follow me!"],
  ["KeyG", "Advance!"],
  ["KeyH", "Halt!"],
  ["KeyV", "Fall back!"],
  ["KeyB", "Rally round!"],
  ["KeyX", "Fire!"],
]);
/** These keys are no shortcuts during play. P still is, because it leaves the match. */
const CAPTURED_KEYS = /^(Key[^P]|Digit|Space|Tab|Escape)/;
const CONTROLS_HELP = [
  "W A S D move · Space jump · C crouch",
  "Mouse fire · Wheel or 1–0 weapon",
  "E use · R reload · M mute · P leave",
];

export class HumanPlayer {
  private status: HumanStatus | null = null;
  /** The next input asks for this weapon. */
  private requestedWeapon: number | null = null;
  /** The bits are those of `MouseEvent.buttons`. */
  private mouseButtons = 0;
  private inputCount = 0;
  private prediction: Prediction;
  private readonly sounds = new Sounds();
  private readonly canvas: HTMLElement;

  constructor(
    private readonly connection: Connection,
    private readonly match: Match,
    private readonly cameraController: CameraController,
    private readonly keyboard: Keyboard,
    viewport: Viewport,
    private readonly level: Level,
  ) {
    const { canvas } = viewport;
    this.canvas = canvas;
    this.prediction = new Prediction(level);
    new HudFeedback(connection, match, viewport, cameraController, this.sounds);
    connection.on("seat", (message) => this.receiveStatus(message.seat));
    keyboard.listen((event) => this.onKey(event));
    addEventListener("keyup", () => this.sendInput());
    addEventListener("blur", () => this.sendInput());
    for (const type of ["mousedown", "mouseup", "mousemove"] as const) {
      canvas.addEventListener(type, (event) => this.onMouse(event));
    }
    canvas.addEventListener("wheel", ({ deltaY }) => this.cycleWeapon(Math.sign(deltaY)), {
      passive: true,
    });
  }

  get isPlaying(): boolean {
    return this.status !== null;
  }

  /** Joins the match, or leaves it. */
  toggle(): void {
    if (this.isPlaying) {
      this.leave();
      return;
    }
    this.lockPointer();
    this.sounds.start();
    this.connection.send({ do: "join" });
  }

  leave(): void {
    if (this.isPlaying) this.connection.send({ do: "leave" });
  }

  /** Predicts where the person is in this frame. The model holds only at the normal speed. */
  update(seconds: number): void {
    const { layout, session } = this.match;
    this.match.prediction = undefined;
    if (!this.status || !layout || session?.speed !== 1 || session.paused || session.is_in_past) {
      return;
    }
    const origin = this.prediction.origin(layout.body, seconds);
    if (origin) this.match.prediction = { player: this.status.player, origin };
  }

  refreshHud(): void {
    const player = this.match.player(this.status?.player);
    if (!this.status || !player) return;
    this.match.selectedId = player.id;
    byId("vitals").textContent = describeVitals(player);
    const rows = this.status.weapons.map(({ id, rounds, key }) => {
      const text = `${this.match.weaponName(id)} ${rounds ?? ""} [${WEAPON_DIGITS.charAt(key)}]`;
      return createElement("p", { className: id === player.weapon ? "chosen" : "" }, text);
    });
    byId("arsenal").replaceChildren(...rows);
    byId("controls").textContent = describeControls(player);
  }

  private receiveStatus(status: HumanStatus | null): void {
    const previous = this.status;
    const wasPlaying = this.isPlaying;
    this.status = status;
    if (this.isPlaying !== wasPlaying) this.onJoinedOrLeft();
    if (status && this.match.layout) this.prediction.correct(status.motion, this.match.layout.body);
    const wasTurnedByGame = status !== null && status.turns !== previous?.turns;
    if (wasTurnedByGame) {
      this.cameraController.yaw = status.yaw;
      this.cameraController.pitch = 0;
      this.sendInput();
    }
  }

  private onJoinedOrLeft(): void {
    this.prediction = new Prediction(this.level);
    document.body.classList.toggle("playing", this.isPlaying);
    if (this.isPlaying) this.cameraController.beginPlayerControl();
    else this.cameraController.endPlayerControl();
    this.match.selectedId = this.status?.player;
    byId("hud").hidden = !this.isPlaying;
    setPressed(byId("play"), this.isPlaying);
    if (!this.isPlaying) document.exitPointerLock();
  }

  private lockPointer(): void {
    // A browser may refuse the lock. The mouse then still aims as far as the window reaches.
    this.canvas.requestPointerLock().catch(() => undefined);
  }

  private onKey(event: KeyboardEvent): boolean {
    if (!this.status || hasCtrl(event)) return false;
    const order = ORDER_KEYS.get(event.code);
    if (order && !event.repeat) this.connection.send({ do: "say", text: order });
    if (event.code === "KeyM" && !event.repeat) this.sounds.isMuted = !this.sounds.isMuted;
    const weaponsOfKey = this.status.weapons.filter(({ key }) => WEAPON_KEYS[key] === event.code);
    if (weaponsOfKey.length > 0) this.cycleWeapon(1, weaponsOfKey);
    this.sendInput();
    return CAPTURED_KEYS.test(event.code);
  }

  private onMouse(event: MouseEvent): void {
    if (!this.isPlaying) return;
    if (event.type === "mousedown" && !document.pointerLockElement) this.lockPointer();
    if (event.type === "mousemove") {
      const movement = new Vector2(event.movementX, event.movementY);
      this.cameraController.turn(movement, DEGREES_PER_MOUSE_COUNT);
    }
    this.mouseButtons = event.buttons;
    this.sendInput();
  }

  private cycleWeapon(
    offset: number,
    weapons: HumanStatus["weapons"] = this.status?.weapons ?? [],
  ): void {
    const heldWeapon = this.match.player(this.status?.player)?.weapon;
    const heldSlot = weapons.findIndex(({ id }) => id === heldWeapon);
    this.requestedWeapon = weapons.at((heldSlot + offset) % weapons.length)?.id ?? null;
    this.sendInput();
  }

  private sendInput(): void {
    const { keyboard, cameraController, status } = this;
    if (!status) return;
    const duck = keyboard.isDown("KeyC");
    const forward = keyboard.axis("KeyW", "KeyS");
    const right = keyboard.axis("KeyD", "KeyA");
    const up = keyboard.isDown("Space") ? 1 : -Number(duck);
    const attack = (this.mouseButtons & LEFT_BUTTON_BIT) !== 0;
    const secondary = (this.mouseButtons & RIGHT_BUTTON_BIT) !== 0;
    const reload = keyboard.isDown("KeyR");
    const use = keyboard.isDown("KeyE");
    this.inputCount += 1;
    const input: Input = {
      number: this.inputCount,
      turns: status.turns,
      view: [cameraController.pitch, cameraController.yaw],
      keys: [forward, right, up],
      duck,
      buttons: [attack, secondary, reload, use],
      weapon: this.requestedWeapon,
    };
    this.connection.send({ do: "input", ...input });
    this.prediction.noteInput(input);
    this.requestedWeapon = null;
  }
}

function describeVitals(player: Player): string {
  if (!player.at || !player.vitals) return "Fire to respawn";
  const [health, armour] = player.vitals;
  return `${health} health    ${armour} armour`;
}

function describeControls(player: Player): string {
  const mouseHelp = document.pointerLockElement
    ? "Esc frees the mouse"
    : "Click to aim with the mouse";
  const lines = [...CONTROLS_HELP, mouseHelp, ""];
  if (player.team) {
    for (const [code, order] of ORDER_KEYS) lines.push(`${order}  ${code.replace("Key", "")}`);
  }
  return lines.join("\n");
}
