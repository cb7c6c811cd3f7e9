/** Moves the camera, which orbits a pivot, flies freely, follows a player or sees as they do. */
import { Box3, MathUtils, type PerspectiveCamera, type Vector2, Vector3 } from "three";
import { byId, setPressed } from "../dom";
import { direction, QUARTER_TURN_DEGREES, toVector } from "../geometry";
import type { Keyboard } from "../keyboard";
import type { Match } from "../match";
import type { Bounds, Vec3 } from "../protocol";

/** The buttons in the page and the keys 1 to 4 are in this order. */
const CAMERA_MODES = ["orbit", "free", "follow", "eyes"] as const;
export type CameraMode = (typeof CAMERA_MODES)[number];

const INITIAL_YAW_DEGREES = 60;
const INITIAL_DISTANCE = 2000;
const OVERVIEW_PITCH_DEGREES = 52;
/** The overview looks across a level's longer side. */
const WIDE_LEVEL_YAW_DEGREES = 70;
const DEEP_LEVEL_YAW_DEGREES = 20;
const OVERVIEW_DISTANCE_PER_DIAGONAL = 1.08;
const MIN_OVERVIEW_DISTANCE = 600;
const NUMBERS_IN_ADDRESS = 6;

const FOLLOW_DISTANCE = 620;
const FOLLOW_RATE_PER_SECOND = 8;
const PITCH_AFTER_FIRST_PERSON_DEGREES = 45;
const MAX_LOOK_AT_DISTANCE = 900;

const DRAG_DEGREES_PER_PIXEL = 0.25;
const MAX_PITCH_DEGREES = 89;
const ZOOM_FACTOR_PER_NOTCH = 1.15;
const MIN_DISTANCE = 64;
const MAX_DISTANCE = 40_000;
const FREE_UNITS_PER_NOTCH = 64;
const FREE_UNITS_PER_SECOND = 600;
const ORBIT_DISTANCES_PER_SECOND = 0.7;
const SHIFT_SPEED_FACTOR = 3;

const THIRD_PERSON_FOV_DEGREES = 50;
const FIRST_PERSON_FOV_DEGREES = 74;
/** The near plane moves out with the distance, which keeps the depth buffer precise. */
const MIN_NEAR_PLANE = 4;
const DISTANCE_PER_NEAR_PLANE = 40;

interface View {
  pivot: Vector3;
  yaw: number;
  pitch: number;
  distance: number;
}

export class CameraController {
  mode: CameraMode = "orbit";
  yaw = INITIAL_YAW_DEGREES;
  pitch = OVERVIEW_PITCH_DEGREES;
  readonly pivot = new Vector3();
  private distance = INITIAL_DISTANCE;
  /** While a person plays, this holds what they looked at before. */
  private savedView?: View & { mode: CameraMode };

  constructor(
    private readonly camera: PerspectiveCamera,
    private readonly match: Match,
    private readonly keyboard: Keyboard,
  ) {
    for (const [index, mode] of CAMERA_MODES.entries()) {
      byId("cameras").children[index]?.addEventListener("click", () => this.setMode(mode));
      keyboard.bind({ [`Digit${index + 1}`]: () => this.setMode(mode) });
    }
    this.setMode("orbit");
  }

  get isPlayerControlled(): boolean {
    return this.savedView !== undefined;
  }

  /** Shows the whole level, unless the address ends in `#X,Y,Z,YAW,PITCH,DISTANCE`. */
  frameLevel(bounds: Bounds): void {
    this.setView(viewInAddress() ?? overviewOf(bounds));
  }

  /** Switches to first person, in which the person who plays turns the view. */
  beginPlayerControl(): void {
    const { mode, yaw, pitch, distance } = this;
    this.savedView = { mode, pivot: this.pivot.clone(), yaw, pitch, distance };
    this.setMode("eyes");
  }

  endPlayerControl(): void {
    const { savedView } = this;
    this.savedView = undefined;
    this.setMode(savedView?.mode === "free" ? "free" : "orbit");
    if (savedView) this.setView(savedView);
  }

  follow(player: number): void {
    if (this.isPlayerControlled) return;
    this.match.selectedId = player;
    this.setMode("follow");
  }

  lookAt(position: Vec3): void {
    if (this.isPlayerControlled) return;
    this.setMode("orbit");
    this.pivot.fromArray(position);
    this.distance = Math.min(this.distance, MAX_LOOK_AT_DISTANCE);
  }

  turn(pixels: Vector2, degreesPerPixel: number = DRAG_DEGREES_PER_PIXEL): void {
    this.yaw -= pixels.x * degreesPerPixel;
    this.pitch = clampPitch(this.pitch + pixels.y * degreesPerPixel);
  }

  pan(pixels: Vector2): void {
    if (this.mode === "follow") this.setMode("orbit");
    const unitsPerPixel = this.distance / innerHeight;
    this.pivot.addScaledVector(this.left, pixels.x * unitsPerPixel);
    this.pivot.addScaledVector(direction(this.yaw), pixels.y * unitsPerPixel);
  }

  /** Positive notches zoom out. */
  zoom(notches: number): void {
    if (this.mode === "free") {
      this.pivot.addScaledVector(this.forward, -FREE_UNITS_PER_NOTCH * notches);
      return;
    }
    const zoomed = this.distance * ZOOM_FACTOR_PER_NOTCH ** notches;
    this.distance = MathUtils.clamp(zoomed, MIN_DISTANCE, MAX_DISTANCE);
  }

  update(seconds: number): void {
    const hasNobodyToTrack = !this.match.selectedPlayer && !this.isPlayerControlled;
    if (tracksPlayer(this.mode) && hasNobodyToTrack) this.setMode("orbit");
    if (tracksPlayer(this.mode)) this.trackSelectedPlayer(seconds);
    else this.moveByKeys(seconds);
    this.placeCamera();
  }

  private get forward(): Vector3 {
    return direction(this.yaw, this.pitch);
  }

  private get left(): Vector3 {
    return direction(this.yaw + QUARTER_TURN_DEGREES);
  }

  private setView(view: View): void {
    this.pivot.copy(view.pivot);
    this.yaw = view.yaw;
    this.pitch = view.pitch;
    this.distance = view.distance;
  }

  private setMode(mode: CameraMode): void {
    const previous = this.mode;
    if (isAtPivot(mode)) this.pivot.copy(this.camera.position);
    if (isAtPivot(previous) || mode === "follow") this.distance = FOLLOW_DISTANCE;
    if (previous === "eyes" && !isAtPivot(mode)) this.pitch = PITCH_AFTER_FIRST_PERSON_DEGREES;
    if (previous === "free" && mode === "orbit") {
      this.pivot.addScaledVector(this.forward, this.distance);
    }
    if (tracksPlayer(mode) && !this.match.selectedPlayer) this.match.selectNext();
    this.mode = mode;
    for (const [index, button] of [...byId("cameras").children].entries()) {
      setPressed(button, CAMERA_MODES[index] === mode);
    }
  }

  private trackSelectedPlayer(seconds: number): void {
    const { selectedPlayer: player, selectedPosition: position } = this.match;
    if (this.mode === "follow") {
      if (position) this.pivot.lerp(position, 1 - Math.exp(-FOLLOW_RATE_PER_SECOND * seconds));
      return;
    }
    const pose = player && this.match.pose(player);
    if (!pose) return;
    this.pivot.copy(pose.eye);
    if (this.isPlayerControlled) return;
    this.yaw = pose.yaw;
    this.pitch = clampPitch(pose.pitch);
  }

  private moveByKeys(seconds: number): void {
    const { keyboard } = this;
    const isFree = this.mode === "free";
    const speed = isFree ? FREE_UNITS_PER_SECOND : ORBIT_DISTANCES_PER_SECOND * this.distance;
    const speedFactor = keyboard.isDown("ShiftLeft") ? SHIFT_SPEED_FACTOR : 1;
    const step = seconds * speed * speedFactor;
    const ahead = isFree ? this.forward : direction(this.yaw);
    this.pivot.addScaledVector(ahead, step * keyboard.axis("KeyW", "KeyS"));
    this.pivot.addScaledVector(this.left, step * keyboard.axis("KeyA", "KeyD"));
    this.pivot.z += step * keyboard.axis("KeyE", "KeyQ");
  }

  private placeCamera(): void {
    const { camera, forward } = this;
    const distance = isAtPivot(this.mode) ? 0 : this.distance;
    camera.position.copy(this.pivot).addScaledVector(forward, -distance);
    camera.lookAt(camera.position.clone().add(forward));
    camera.fov = distance > 0 ? THIRD_PERSON_FOV_DEGREES : FIRST_PERSON_FOV_DEGREES;
    camera.near = Math.max(MIN_NEAR_PLANE, distance / DISTANCE_PER_NEAR_PLANE);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
  }
}

/** Returns whether the camera is at the pivot, and does not look at it from a distance. */
function isAtPivot(mode: CameraMode): boolean {
  return mode === "free" || mode === "eyes";
}

function tracksPlayer(mode: CameraMode): boolean {
  return mode === "follow" || mode === "eyes";
}

function clampPitch(pitch: number): number {
  return MathUtils.clamp(pitch, -MAX_PITCH_DEGREES, MAX_PITCH_DEGREES);
}

function viewInAddress(): View | undefined {
  const numbers = location.hash.slice(1).split(",").map(Number);
  if (numbers.length !== NUMBERS_IN_ADDRESS || !numbers.every(Number.isFinite)) return undefined;
  const [x = 0, y = 0, z = 0, yaw = 0, pitch = 0, distance = 0] = numbers;
  return { pivot: new Vector3(x, y, z), yaw, pitch, distance };
}

function overviewOf([min, max]: Bounds): View {
  const box = new Box3(toVector(min), toVector(max));
  const size = box.getSize(new Vector3());
  return {
    pivot: box.getCenter(new Vector3()),
    yaw: size.x > size.y ? WIDE_LEVEL_YAW_DEGREES : DEEP_LEVEL_YAW_DEGREES,
    pitch: OVERVIEW_PITCH_DEGREES,
    distance: Math.max(OVERVIEW_DISTANCE_PER_DIAGONAL * size.length(), MIN_OVERVIEW_DISTANCE),
  };
}
