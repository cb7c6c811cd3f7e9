import {
  Color,
  DirectionalLight,
  HemisphereLight,
  Object3D,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import { find, make, tinted } from "../dom";
import { vector } from "../geometry";
import type { Place } from "../protocol";

Object3D.DEFAULT_UP.set(0, 0, 1);

const MOST_LABELS = 120;
const LETTER = { width: 7.5, height: 13 };
/** Pixels within which a click is on something. */
const PICKING = 16;

/** The canvas with its camera and lights, and text over it. */
export class Stage {
  readonly canvas = find("view", HTMLCanvasElement);
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(50, 1, 4, 60_000);
  private readonly renderer = new WebGLRenderer({ canvas: this.canvas, antialias: true });
  private labels: { at: Vector3; text: string; colour: string }[] = [];

  constructor() {
    const sun = new DirectionalLight("white", 1.6);
    sun.position.set(0.5, -0.3, 0.8);
    this.scene.add(sun, new HemisphereLight("white", "#667", 1.8));
    this.scene.background = new Color("#0b0e14");
    this.fit();
    addEventListener("resize", () => this.fit());
  }

  /** Shows text above a place, for one frame, unless earlier text is in the way. */
  label(at: Vector3, text: string, colour: string): void {
    this.labels.push({ at, text, colour });
  }

  draw(): void {
    this.renderer.render(this.scene, this.camera);
    const shown: { pixel: Vector2; text: string; colour: string }[] = [];
    for (const { at, text, colour } of this.labels) {
      const pixel = shown.length < MOST_LABELS ? this.toPixel(at) : undefined;
      const overlaps = (other: (typeof shown)[number]): boolean =>
        pixel !== undefined &&
        Math.abs(other.pixel.y - pixel.y) < LETTER.height &&
        Math.abs(other.pixel.x - pixel.x) < (LETTER.width * (other.text.length + text.length)) / 2;
      if (pixel && !shown.some(overlaps)) shown.push({ pixel, text, colour });
    }
    const spans = shown.map(({ pixel, text, colour }) => {
      const span = tinted(make("span", {}, text), colour);
      span.style.transform = `translate(${Math.round(pixel.x)}px, ${Math.round(pixel.y)}px) translate(-50%, -120%)`;
      return span;
    });
    find("labels").replaceChildren(...spans);
    this.labels = [];
  }

  ray(pixel: Vector2): Raycaster {
    const ray = new Raycaster();
    ray.setFromCamera(new Vector2((2 * pixel.x) / innerWidth - 1, 1 - (2 * pixel.y) / innerHeight), this.camera);
    return ray;
  }

  /** The candidate that is drawn nearest to a pixel, if any is near. */
  pick<Thing>(pixel: Vector2, candidates: Thing[], place: (thing: Thing) => Place | null): Thing | undefined {
    let [nearest, least]: [Thing | undefined, number] = [undefined, PICKING];
    for (const candidate of candidates) {
      const at = place(candidate);
      const gap = (at && this.toPixel(vector(at))?.distanceTo(pixel)) ?? Infinity;
      if (gap < least) [nearest, least] = [candidate, gap];
    }
    return nearest;
  }

  private toPixel(at: Vector3): Vector2 | undefined {
    const { x, y, z } = at.clone().project(this.camera);
    const isInView = Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= 1;
    return isInView ? new Vector2(((x + 1) * innerWidth) / 2, ((1 - y) * innerHeight) / 2) : undefined;
  }

  private fit(): void {
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.setSize(innerWidth, innerHeight, false);
    this.camera.aspect = innerWidth / innerHeight;
  }
}
