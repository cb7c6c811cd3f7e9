/** The canvas with its camera and lights, and the text labels over it. */
import {
  Color,
  DirectionalLight,
  HemisphereLight,
  Object3D,
  PerspectiveCamera,
  Plane,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { byId, colouredSpan } from "../dom";
import { toVector } from "../geometry";
import type { Vec3 } from "../protocol";

Object3D.DEFAULT_UP.set(0, 0, 1);

const BACKGROUND_COLOUR = "#0b0e14";
const SUN_INTENSITY = 1.6;
const SUN_POSITION: Vec3 = [0.5, -0.3, 0.8];
const SKY_INTENSITY = 1.8;
const GROUND_LIGHT_COLOUR = "#667";
const FAR_PLANE = 60_000;
const MAX_PIXEL_RATIO = 2;

const MAX_LABELS = 120;
const LETTER_WIDTH_PIXELS = 7.5;
const LETTER_HEIGHT_PIXELS = 13;
/** A label is above what it names, so it is kept if it is no more than this above the cut. */
const LABEL_CUT_TOLERANCE = 32;
const PICK_RADIUS_PIXELS = 16;

interface WorldLabel {
  position: Vector3;
  text: string;
  colour: string;
  linesAbove: number;
}

interface ScreenLabel {
  pixel: Vector2;
  text: string;
  colour: string;
}

export class Viewport {
  readonly canvas = byId("view", HTMLCanvasElement);
  readonly scene = new Scene();
  /** The camera controller sets its field of view and its near plane for each frame. */
  readonly camera = new PerspectiveCamera();
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  /** Its constant is the height of the cut. */
  private readonly cutPlane = new Plane(new Vector3(0, 0, -1));
  private labels: WorldLabel[] = [];

  constructor() {
    this.camera.far = FAR_PLANE;
    this.renderer.clippingPlanes = [this.cutPlane];
    const sun = new DirectionalLight("white", SUN_INTENSITY);
    sun.position.fromArray(SUN_POSITION);
    this.scene.add(sun, new HemisphereLight("white", GROUND_LIGHT_COLOUR, SKY_INTENSITY));
    this.scene.background = new Color(BACKGROUND_COLOUR);
    this.fitToWindow();
    addEventListener("resize", () => this.fitToWindow());
  }

  /** Whatever is above this height is not drawn, labelled or picked. */
  setCutHeight(height: number): void {
    this.cutPlane.constant = height;
  }

  /** Shows text above a position for one frame, unless an earlier label is in the way. */
  addLabel(position: Vector3, text: string, colour: string, linesAbove: number = 0): void {
    if (position.z > this.cutPlane.constant + LABEL_CUT_TOLERANCE) return;
    this.labels.push({ position, text, colour, linesAbove });
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
    byId("labels").replaceChildren(...this.layOutLabels().map(labelElement));
    this.labels = [];
  }

  rayThrough(pixel: Vector2): Raycaster {
    const clipX = (2 * pixel.x) / innerWidth - 1;
    const clipY = 1 - (2 * pixel.y) / innerHeight;
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2(clipX, clipY), this.camera);
    return ray;
  }

  /** Returns the candidate that is drawn nearest to a pixel, if any is near. */
  pick<Candidate>(
    pixel: Vector2,
    candidates: Candidate[],
    positionOf: (candidate: Candidate) => Vec3 | null,
  ): Candidate | undefined {
    let nearest: Candidate | undefined;
    let nearestDistance = PICK_RADIUS_PIXELS;
    for (const candidate of candidates) {
      const position = positionOf(candidate);
      if (!position || position[2] > this.cutPlane.constant) continue;
      const distance = this.toPixel(toVector(position))?.distanceTo(pixel) ?? Infinity;
      if (distance < nearestDistance) {
        nearest = candidate;
        nearestDistance = distance;
      }
    }
    return nearest;
  }

  private layOutLabels(): ScreenLabel[] {
    const placed: ScreenLabel[] = [];
    for (const { position, text, colour, linesAbove } of this.labels) {
      if (placed.length === MAX_LABELS) break;
      const pixel = this.toPixel(position);
      if (!pixel) continue;
      pixel.y -= linesAbove * (LETTER_HEIGHT_PIXELS + 1);
      const label = { pixel, text, colour };
      if (!placed.some((other) => overlap(label, other))) placed.push(label);
    }
    return placed;
  }

  private toPixel(position: Vector3): Vector2 | undefined {
    const { x, y, z } = position.clone().project(this.camera);
    const isInView = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;
    if (!isInView) return undefined;
    return new Vector2(((x + 1) * innerWidth) / 2, ((1 - y) * innerHeight) / 2);
  }

  private fitToWindow(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
  }
}

function overlap(first: ScreenLabel, second: ScreenLabel): boolean {
  const meanWidth = (LETTER_WIDTH_PIXELS * (first.text.length + second.text.length)) / 2;
  return (
    Math.abs(first.pixel.y - second.pixel.y) < LETTER_HEIGHT_PIXELS &&
    Math.abs(first.pixel.x - second.pixel.x) < meanWidth
  );
}

function labelElement({ pixel, text, colour }: ScreenLabel): HTMLElement {
  const span = colouredSpan(text, colour);
  const toPixel = `translate(${Math.round(pixel.x)}px, ${Math.round(pixel.y)}px)`;
  const centreAbove = "translate(-50%, -120%)";
  span.style.transform = `${toPixel} ${centreAbove}`;
  return span;
}
