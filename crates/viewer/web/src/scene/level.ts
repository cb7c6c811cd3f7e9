import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  type Raycaster,
  ShaderMaterial,
  Vector2,
  Vector3,
} from "three";
import type { Match } from "../match";
import type { Scenery } from "../protocol";
import { Floors, MIN_FLOOR_NORMAL_Z } from "./floors";

const LIQUIDS = { water: ["#2f8fdd", 0.5], slime: ["#6fd12c", 0.7], lava: ["#ff5a1f", 0.9] } as const;

const VERTEX_SHADER = `
  varying vec3 place, facing;
  void main() {
    place = (modelMatrix * vec4(position, 1.0)).xyz;
    facing = mat3(modelMatrix) * normal;
    gl_Position = projectionMatrix * viewMatrix * vec4(place, 1.0);
  }`;

// Floors are coloured by their height and walls by the way they face, and a 64-unit grid gives the scale.
const FRAGMENT_SHADER = `
  uniform float cut;
  uniform vec2 heights;
  uniform vec4 tint;
  varying vec3 place, facing;
  void main() {
    if (place.z > cut) discard;
    vec3 normal = normalize(facing);
    float height = clamp((place.z - heights.x) / (heights.y - heights.x), 0.0, 1.0);
    vec3 low = mix(vec3(0.26, 0.40, 0.52), vec3(0.50, 0.64, 0.64), min(2.0 * height, 1.0));
    vec3 floors = mix(low, vec3(0.86, 0.80, 0.64), max(2.0 * height - 1.0, 0.0));
    vec3 walls = mix(vec3(0.20, 0.24, 0.32), vec3(0.42, 0.45, 0.52), height);
    vec3 colour = mix(mix(walls, floors, smoothstep(0.5, 0.8, normal.z)), tint.rgb, tint.a);
    colour *= 0.82 + 0.26 * dot(normal, vec3(0.62, -0.36, 0.70));

    vec3 cell = place / 64.0, pixel = max(fwidth(cell), 1e-5);
    vec3 lines = (1.0 - min(abs(fract(cell - 0.5) - 0.5) / pixel, 1.0)) * step(abs(normal), vec3(0.9));
    lines *= 1.0 - smoothstep(0.08, 0.3, pixel);
    gl_FragColor = vec4(colour * (1.0 - 0.14 * max(lines.x, max(lines.y, lines.z))), 1.0);
  }`;

/** The level's geometry. Only the sides that face the players are drawn, so one looks in through the near walls. */
export class Level extends Group {
  private readonly shared = { cut: { value: Infinity }, heights: { value: new Vector2(0, 1) } };
  private readonly stone = this.material(new Color(), 0);
  private readonly brass = this.material(new Color(0.85, 0.55, 0.25), 0.75);
  private solid = new Mesh(triangulate([]));
  private roof = new Mesh();
  private movers: Mesh[] = [];
  private knownFloors?: Floors;

  load({ bounds: [min, max], surfaces, movers }: Scenery): void {
    for (const mesh of this.children) if (mesh instanceof Mesh) (mesh.geometry as BufferGeometry).dispose();
    this.shared.heights.value.set(min[2] - 16, Math.max(max[2], min[2] + 192));
    this.solid = new Mesh(triangulate(surfaces.solid), this.stone);
    this.knownFloors = undefined;
    this.roof = new Mesh(triangulate(surfaces.roof), this.stone);
    this.movers = movers.map((polygons) => new Mesh(triangulate(polygons), this.brass));
    this.clear().add(this.solid, this.roof, ...this.movers);
    for (const liquid of ["water", "slime", "lava"] as const) {
      const [color, opacity] = LIQUIDS[liquid];
      const material = new MeshBasicMaterial({
        color,
        opacity,
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
      });
      this.add(new Mesh(triangulate(surfaces[liquid]), material));
    }
  }

  /** Only the editor needs the floors, so they are collected when it first asks. */
  get floors(): Floors {
    this.knownFloors ??= Floors.of(this.solid.geometry);
    return this.knownFloors;
  }

  get cut(): number {
    return this.shared.cut.value;
  }

  /** `kept` is the share of the level's height that is shown. From inside it is shown whole. */
  update(match: Match, kept: number, isInside: boolean): void {
    const { x: low, y: high } = this.shared.heights.value;
    this.shared.cut.value = isInside ? 1e9 : low + 32 + kept * (high + 96 - low);
    this.roof.visible = isInside;
    this.movers.forEach((mesh, id) => {
      const pose = match.now?.movers[id];
      mesh.visible = Boolean(pose);
      if (!pose) return;
      mesh.position.copy(match.glide(match.before?.movers[id]?.[0], pose[0]));
      mesh.quaternion.fromArray(pose[1] ?? [0, 0, 0, 1]).normalize();
    });
  }

  /** The first surface along a ray that is not cut away. */
  hit(ray: Raycaster): { point: Vector3; normal: Vector3 } | undefined {
    const shown = [this.solid, this.roof, ...this.movers].filter((mesh) => mesh.visible);
    const hit = ray.intersectObjects(shown, false).find(({ point }) => point.z <= this.cut);
    return hit?.face ? { point: hit.point, normal: hit.face.normal } : undefined;
  }

  /** Like `hit`, but from a wall it goes on down to the floor in front of that. */
  floor(ray: Raycaster): Vector3 | undefined {
    const hit = this.hit(ray);
    if (!hit || hit.normal.z > MIN_FLOOR_NORMAL_Z) return hit?.point;
    ray.set(hit.point.addScaledVector(hit.normal, 24), new Vector3(0, 0, -1));
    return this.hit(ray)?.point;
  }

  private material(tint: Color, share: number): ShaderMaterial {
    const uniforms = { ...this.shared, tint: { value: [...tint.toArray(), share] } };
    return new ShaderMaterial({ uniforms, vertexShader: VERTEX_SHADER, fragmentShader: FRAGMENT_SHADER });
  }
}

/** Each polygon is convex, and given as x, y and z of one corner after another. */
export function triangulate(polygons: number[][]): BufferGeometry {
  const positions: number[] = [];
  for (const corners of polygons) {
    for (let at = 3; at + 6 <= corners.length; at += 3)
      positions.push(...corners.slice(0, 3), ...corners.slice(at, at + 6));
  }
  const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute(positions, 3));
  geometry.computeVertexNormals();
  return geometry;
}
