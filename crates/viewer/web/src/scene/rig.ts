import { Box3, MathUtils, type PerspectiveCamera, Vector2, Vector3 } from "three";
import { find, press } from "../dom";
import { direction, vector } from "../geometry";
import type { Keyboard } from "../keyboard";
import type { Match } from "../match";
import type { Place } from "../protocol";

const MODES = ["orbit", "free", "follow", "eyes"] as const;
export type Mode = (typeof MODES)[number];

const FOLLOWING_DISTANCE = 620;
const DEGREES_A_PIXEL = 0.25;

/** The camera. It looks at `pivot` from `distance` away, or flies at it, or is in a player's head. */
export class Rig {
  mode: Mode = "orbit";
  yaw = 60;
  pitch = 52;

  readonly pivot = new Vector3();
  private distance = 2000;
  /** While a person plays, and turns the view themself: what they looked at before. */
  private putAside?: { mode: Mode; pivot: Vector3; yaw: number; pitch: number; distance: number };

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly match: Match,
    private readonly keyboard: Keyboard,
  ) {
    MODES.forEach((mode, at) => {
      find("cameras").children[at]?.addEventListener("click", () => this.setMode(mode));
      keyboard.bind({ [`Digit${at + 1}`]: () => this.setMode(mode) });
    });
    this.setMode("orbit");
  }

  /** Shows the whole level, unless the address ends in `#X,Y,Z,YAW,PITCH,DISTANCE`. */
  frame([min, max]: [Place, Place]): void {
    const bounds = new Box3(vector(min), vector(max));
    const size = bounds.getSize(new Vector3());
    const whole = [
      ...bounds.getCenter(new Vector3()).toArray(),
      size.x > size.y ? 70 : 20,
      52,
      Math.max(1.08 * size.length(), 600),
    ];
    const asked = location.hash.slice(1).split(",").map(Number);
    const figures = asked.length === whole.length && asked.every(Number.isFinite) ? asked : whole;
    this.pivot.fromArray(figures);
    [this.yaw = 0, this.pitch = 0, this.distance = 0] = figures.slice(3);
  }

  setMode(mode: Mode): void {
    const [wasAtPivot, isAtPivot] = [this.mode, mode].map((own) => own === "free" || own === "eyes");
    if (isAtPivot) this.pivot.copy(this.camera.position);
    if (wasAtPivot || mode === "follow") this.distance = FOLLOWING_DISTANCE;
    if (this.mode === "eyes" && !isAtPivot) this.pitch = 45;
    if (this.mode === "free" && mode === "orbit")
      this.pivot.addScaledVector(direction(this.yaw, this.pitch), this.distance);
    if ((mode === "follow" || mode === "eyes") && !this.match.player(this.match.chosen)) this.match.chooseNext();
    this.mode = mode;
    [...find("cameras").children].forEach((button, at) => press(button, MODES[at] === mode));
  }

  get isSteered(): boolean {
    return this.putAside !== undefined;
  }

  setSteered(isSteered: boolean): void {
    const { mode, pivot, yaw, pitch, distance, putAside: before } = this;
    this.putAside = isSteered ? { mode, pivot: pivot.clone(), yaw, pitch, distance } : undefined;
    this.setMode(isSteered ? "eyes" : before?.mode === "free" ? "free" : "orbit");
    if (isSteered || !before) return;
    pivot.copy(before.pivot);
    [this.yaw, this.pitch, this.distance] = [before.yaw, before.pitch, before.distance];
  }

  lookAt(place: Place): void {
    this.setMode("orbit");
    this.pivot.fromArray(place);
    this.distance = Math.min(this.distance, 900);
  }

  turn(pixels: Vector2, degreesAPixel = DEGREES_A_PIXEL): void {
    this.yaw -= pixels.x * degreesAPixel;
    this.pitch = MathUtils.clamp(this.pitch + pixels.y * degreesAPixel, -89, 89);
  }

  slide(pixels: Vector2): void {
    if (this.mode === "follow") this.setMode("orbit");
    const scale = this.distance / innerHeight;
    this.pivot
      .addScaledVector(direction(this.yaw + 90), pixels.x * scale)
      .addScaledVector(direction(this.yaw), pixels.y * scale);
  }

  zoom(notches: number): void {
    if (this.mode === "free") this.pivot.addScaledVector(direction(this.yaw, this.pitch), -64 * notches);
    else this.distance = MathUtils.clamp(this.distance * 1.15 ** notches, 64, 40_000);
  }

  update(seconds: number): void {
    const { camera, match, mode } = this;
    const player = match.player(match.chosen);
    const pose = player && match.pose(player);
    if (mode === "orbit" || mode === "free") this.fly(seconds);
    else if (pose && mode === "follow") this.pivot.lerp(pose.eye, 1 - Math.exp(-8 * seconds));
    else if (pose) {
      this.pivot.copy(pose.eye);
      if (!this.isSteered) [this.yaw, this.pitch] = [pose.yaw, MathUtils.clamp(pose.pitch, -89, 89)];
    }
    const [forward, back] = [
      direction(this.yaw, this.pitch),
      mode === "orbit" || mode === "follow" ? this.distance : 0,
    ];
    camera.position.copy(this.pivot).addScaledVector(forward, -back);
    camera.lookAt(camera.position.clone().add(forward));
    [camera.fov, camera.near] = [back > 0 ? 50 : 74, Math.max(4, back / 40)];
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }

  private fly(seconds: number): void {
    const { keyboard } = this;
    const isFree = this.mode === "free";
    const stride = seconds * (isFree ? 600 : 0.7 * this.distance) * (keyboard.isDown("ShiftLeft") ? 3 : 1);
    this.pivot.addScaledVector(direction(this.yaw, isFree ? this.pitch : 0), stride * keyboard.axis("KeyW", "KeyS"));
    this.pivot.addScaledVector(direction(this.yaw + 90), stride * keyboard.axis("KeyA", "KeyD"));
    this.pivot.z += stride * keyboard.axis("KeyE", "KeyQ");
  }
}
