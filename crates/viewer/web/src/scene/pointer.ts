import { Vector2, type Vector3 } from "three";
import type { Level } from "./level";
import type { Rig } from "./rig";
import type { Stage } from "./stage";

/** Pixels that a press may wander and still be a click. */
const STEADY = 4;

/** What the mouse does besides moving the camera. */
export interface Tool {
  click(event: PointerEvent): void;
  /** Takes hold of whatever is under the pointer, if it can be dragged. */
  grab?(): { drag(event: PointerEvent): void; release(): void } | undefined;
}

/** The mouse over the level: a drag moves the camera or what a tool has grabbed, and a click goes to the tool. */
export class Pointer {
  readonly pixel = new Vector2(innerWidth / 2, innerHeight / 2);
  /** Casting a ray is slow on a large level, so it is done once for each position of the mouse and the camera. */
  private found?: { key: string; floor?: Vector3 };

  constructor(
    private readonly stage: Stage,
    private readonly level: Level,
    rig: Rig,
    tool: () => Tool | undefined,
  ) {
    const { canvas } = stage;
    let held: { start: Vector2; hasMoved: boolean; grip: ReturnType<NonNullable<Tool["grab"]>> } | undefined;
    canvas.addEventListener("pointerdown", (event) => {
      if (rig.isSteered) return;
      canvas.setPointerCapture(event.pointerId);
      this.pixel.set(event.clientX, event.clientY);
      held = { start: this.pixel.clone(), hasMoved: false, grip: event.button === 0 ? tool()?.grab?.() : undefined };
    });
    canvas.addEventListener("pointermove", (event) => {
      const moved = new Vector2(event.clientX, event.clientY).sub(this.pixel);
      this.pixel.add(moved);
      if (!held || !(held.hasMoved ||= this.pixel.distanceTo(held.start) > STEADY)) return;
      if (held.grip) held.grip.drag(event);
      else if (event.buttons === 1) rig.turn(moved);
      else rig.slide(moved);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (held?.hasMoved) held.grip?.release();
      else if (held && event.button === 0) tool()?.click(event);
      held = undefined;
    });
    canvas.addEventListener("wheel", ({ deltaY }) => rig.zoom(Math.max(-1, Math.min(1, deltaY / 60))), {
      passive: true,
    });
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  }

  /** Under the pointer. */
  get floor(): Vector3 | undefined {
    const key = [...this.pixel, ...this.stage.camera.matrixWorld.elements, this.level.cut].join();
    if (this.found?.key !== key) this.found = { key, floor: this.floorAt(this.pixel) };
    return this.found.floor?.clone();
  }

  floorAt(pixel: Vector2): Vector3 | undefined {
    return this.level.floor(this.stage.ray(pixel));
  }
}
