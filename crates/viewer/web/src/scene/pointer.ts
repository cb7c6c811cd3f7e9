/**
 * The mouse over the level. A drag moves the camera or what a tool has grabbed, and a click goes to
 * the tool. While the view has the focus, keys do the same from its middle.
 */
import { MathUtils, Vector2, type Vector3 } from "three";
import type { CameraController } from "./camera-controller";
import type { Level } from "./level";
import type { Viewport } from "./viewport";

/** These are bits of `MouseEvent.buttons`. */
export const LEFT_BUTTON_BIT = 1;
export const RIGHT_BUTTON_BIT = 2;
/** This is a value of `MouseEvent.button`. */
const LEFT_BUTTON = 0;
/** A press that moves further than this is a drag, and no click. */
const MAX_CLICK_MOVEMENT_PIXELS = 4;
const WHEEL_DELTA_PER_NOTCH = 60;
/** Each arrow key does what a drag of this many pixels does. */
const ARROW_KEY_DRAGS = new Map([
  ["ArrowLeft", new Vector2(-20, 0)],
  ["ArrowRight", new Vector2(20, 0)],
  ["ArrowUp", new Vector2(0, -20)],
  ["ArrowDown", new Vector2(0, 20)],
]);

export interface DragHandler {
  drag(event: PointerEvent): void;
  release(): void;
}

/** What the mouse does besides moving the camera. */
export interface Tool {
  click(): void;
  /** Takes hold of whatever is under the pointer, if it can be dragged. */
  grab?(): DragHandler | undefined;
}

/** A mouse button that is being held. */
interface Press {
  startPixel: Vector2;
  isDrag: boolean;
  dragHandler?: DragHandler;
}

export class Pointer {
  readonly pixel = new Vector2(innerWidth / 2, innerHeight / 2);
  private press?: Press;
  /** A ray is slow on a large level, so one is cast for each position of mouse and camera. */
  private floorCache?: { key: string; floor?: Vector3 };

  constructor(
    private readonly viewport: Viewport,
    private readonly level: Level,
    private readonly cameraController: CameraController,
    private readonly activeTool: () => Tool,
  ) {
    const { canvas } = viewport;
    canvas.addEventListener("pointerdown", (event) => this.onDown(event));
    canvas.addEventListener("pointermove", (event) => this.onMove(event));
    canvas.addEventListener("pointerup", (event) => this.onUp(event));
    canvas.addEventListener("wheel", (event) => this.onWheel(event), { passive: true });
    canvas.addEventListener("keydown", (event) => this.onKey(event));
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** The point of the floor that is under the pointer. */
  get floor(): Vector3 | undefined {
    const cameraMatrix = this.viewport.camera.matrixWorld.elements;
    const key = [...this.pixel, ...cameraMatrix, this.level.cutHeight].join();
    if (this.floorCache?.key !== key) this.floorCache = { key, floor: this.floorAt(this.pixel) };
    return this.floorCache.floor?.clone();
  }

  floorAt(pixel: Vector2): Vector3 | undefined {
    return this.level.castToFloor(this.viewport.rayThrough(pixel));
  }

  private onDown(event: PointerEvent): void {
    if (this.cameraController.isPlayerControlled) return;
    this.viewport.canvas.setPointerCapture(event.pointerId);
    this.pixel.set(event.clientX, event.clientY);
    const dragHandler = event.button === LEFT_BUTTON ? this.activeTool().grab?.() : undefined;
    this.press = { startPixel: this.pixel.clone(), isDrag: false, dragHandler };
  }

  private onMove(event: PointerEvent): void {
    const movement = new Vector2(event.clientX, event.clientY).sub(this.pixel);
    this.pixel.add(movement);
    const { press } = this;
    if (!press) return;
    press.isDrag ||= this.pixel.distanceTo(press.startPixel) > MAX_CLICK_MOVEMENT_PIXELS;
    if (!press.isDrag) return;
    if (press.dragHandler) press.dragHandler.drag(event);
    else if (event.buttons === LEFT_BUTTON_BIT) this.cameraController.turn(movement);
    else this.cameraController.pan(movement);
  }

  private onUp(event: PointerEvent): void {
    const { press } = this;
    if (!press) return;
    if (press.isDrag) press.dragHandler?.release();
    else if (event.button === LEFT_BUTTON) this.activeTool().click();
    this.press = undefined;
  }

  private onKey({ key }: KeyboardEvent): void {
    const drag = ARROW_KEY_DRAGS.get(key);
    if (drag) this.cameraController.turn(drag);
    if (key === "PageUp") this.cameraController.zoom(-1);
    if (key === "PageDown") this.cameraController.zoom(1);
    if (key === "Enter" && !this.cameraController.isPlayerControlled) {
      this.pixel.set(innerWidth / 2, innerHeight / 2);
      this.activeTool().click();
    }
  }

  private onWheel(event: WheelEvent): void {
    const notches = MathUtils.clamp(event.deltaY / WHEEL_DELTA_PER_NOTCH, -1, 1);
    this.cameraController.zoom(notches);
  }
}
