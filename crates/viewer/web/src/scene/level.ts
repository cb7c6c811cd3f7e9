/**
 * The level's geometry. Only the sides that face the players are drawn, so the camera looks in
 * through the near walls.
 */
import {
  BufferGeometry,
  Color,
  DoubleSide,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshBasicMaterial,
  Raycaster,
  ShaderMaterial,
  Vector2,
  Vector3,
} from "three";
import { acceleratedRaycast, MeshBVH } from "three-mesh-bvh";
import type { Match } from "../match";
import type { Polygon, Rotation, Scenery } from "../protocol";
import { Floors, MIN_FLOOR_NORMAL_Z } from "./floors";
import { FRAGMENT_SHADER, VERTEX_SHADER } from "./level-shader";

const LIQUIDS = [
  { surface: "water", color: "#2f8fdd", opacity: 0.5 },
  { surface: "slime", color: "#6fd12c", opacity: 0.7 },
  { surface: "lava", color: "#ff5a1f", opacity: 0.9 },
] as const;
const MOVER_TINT = new Color(0.85, 0.55, 0.25);
const MOVER_TINT_STRENGTH = 0.75;

/** The range of heights that sets the colours starts this far below the level's bounds. */
const HEIGHT_RANGE_MARGIN = 16;
/** A flat level counts as this tall, so that small steps do not get all the colours. */
const MIN_LEVEL_HEIGHT = 192;

/** The floor under a point on a wall is looked for this far in front of the wall. */
const WALL_CLEARANCE = 24;
const NO_ROTATION: Rotation = [0, 0, 0, 1];
const DOWN = new Vector3(0, 0, -1);
const NUMBERS_PER_CORNER = 3;

export interface SurfaceHit {
  point: Vector3;
  normal: Vector3;
}

export class Level extends Group {
  private readonly sharedUniforms = {
    cutHeight: { value: Infinity },
    heightRange: { value: new Vector2(0, 1) },
  };
  private readonly worldMaterial = this.createMaterial(new Color(), 0);
  private readonly moverMaterial = this.createMaterial(MOVER_TINT, MOVER_TINT_STRENGTH);
  private solid = new Mesh(triangulate([]));
  private roof = new Mesh();
  private movers: Mesh[] = [];
  private cachedFloors?: Floors;

  load({ bounds, surfaces, movers }: Scenery): void {
    for (const child of this.children) {
      if (child instanceof Mesh) (child.geometry as BufferGeometry).dispose();
    }
    const [min, max] = bounds;
    const bottom = min[2] - HEIGHT_RANGE_MARGIN;
    const top = Math.max(max[2], min[2] + MIN_LEVEL_HEIGHT);
    this.sharedUniforms.heightRange.value.set(bottom, top);

    this.solid = new Mesh(triangulate(surfaces.solid), this.worldMaterial);
    this.cachedFloors = undefined;
    this.roof = new Mesh(triangulate(surfaces.roof), this.worldMaterial);
    this.movers = movers.map((polygons) => new Mesh(triangulate(polygons), this.moverMaterial));
    for (const mesh of [this.solid, this.roof]) speedUpRays(mesh);
    this.clear();
    this.add(this.solid, this.roof, ...this.movers);
    for (const { surface, color, opacity } of LIQUIDS) {
      const material = new MeshBasicMaterial({
        color,
        opacity,
        transparent: true,
        depthWrite: false,
        side: DoubleSide,
      });
      this.add(new Mesh(triangulate(surfaces[surface]), material));
    }
  }

  /** Only the editor needs the floors, so they are collected when it first asks. */
  get floors(): Floors {
    this.cachedFloors ??= Floors.of(this.solid.geometry);
    return this.cachedFloors;
  }

  /** Whatever is above this height is cut away. */
  get cutHeight(): number {
    return this.sharedUniforms.cutHeight.value;
  }

  get heightRange(): [bottom: number, top: number] {
    return this.sharedUniforms.heightRange.value.toArray();
  }

  update(match: Match, cutHeight: number, isFirstPerson: boolean): void {
    this.sharedUniforms.cutHeight.value = cutHeight;
    this.roof.visible = isFirstPerson;
    this.placeMovers(match);
  }

  /** Returns the first surface that faces a line, whether it is cut away or not. */
  trace(from: Vector3, to: Vector3): SurfaceHit | undefined {
    const direction = to.clone().sub(from).normalize();
    const ray = new Raycaster(from, direction, 0, from.distanceTo(to));
    const [hit] = ray.intersectObjects(this.shownMeshes, false);
    return hit?.face ? { point: hit.point, normal: hit.face.normal } : undefined;
  }

  /** Returns the height of the floor under a position, if there is one. */
  floorUnder(position: Vector3): number | undefined {
    const [bottom] = this.heightRange;
    return this.trace(position, position.clone().setZ(Math.min(bottom, position.z - 1)))?.point.z;
  }

  /** Returns the floor that a ray hits. If it hits a wall, that is the floor in front of it. */
  castToFloor(ray: Raycaster): Vector3 | undefined {
    const hit = this.cast(ray);
    if (!hit || hit.normal.z > MIN_FLOOR_NORMAL_Z) return hit?.point;
    const offWall = hit.point.addScaledVector(hit.normal, WALL_CLEARANCE);
    ray.set(offWall, DOWN);
    return this.cast(ray)?.point;
  }

  /** Returns the first surface along a ray that is not cut away. */
  private cast(ray: Raycaster): SurfaceHit | undefined {
    const hit = ray
      .intersectObjects(this.shownMeshes, false)
      .find(({ point }) => point.z <= this.cutHeight);
    return hit?.face ? { point: hit.point, normal: hit.face.normal } : undefined;
  }

  private get shownMeshes(): Mesh[] {
    return [this.solid, this.roof, ...this.movers].filter((mesh) => mesh.visible);
  }

  private placeMovers(match: Match): void {
    for (const [index, mesh] of this.movers.entries()) {
      const pose = match.snapshot?.movers[index];
      mesh.visible = Boolean(pose);
      if (!pose) continue;
      const [position, rotation] = pose;
      const previousPosition = match.previousSnapshot?.movers[index]?.[0];
      mesh.position.copy(match.interpolate(previousPosition, position));
      mesh.quaternion.fromArray(rotation ?? NO_ROTATION).normalize();
    }
  }

  private createMaterial(tint: Color, tintStrength: number): ShaderMaterial {
    const uniforms = { ...this.sharedUniforms, tint: { value: [...tint.toArray(), tintStrength] } };
    return new ShaderMaterial({
      uniforms,
      vertexShader: VERTEX_SHADER,
      fragmentShader: FRAGMENT_SHADER,
    });
  }
}

function speedUpRays(mesh: Mesh): void {
  if (mesh.geometry.getAttribute("position").count === 0) return;
  mesh.geometry.boundsTree = new MeshBVH(mesh.geometry);
  mesh.raycast = acceleratedRaycast;
}

/** Cuts each polygon into a fan of triangles about its first corner. */
export function triangulate(polygons: Polygon[]): BufferGeometry {
  const positions: number[] = [];
  const numbersPerEdge = 2 * NUMBERS_PER_CORNER;
  for (const polygon of polygons) {
    const firstCorner = polygon.slice(0, NUMBERS_PER_CORNER);
    const lastEdgeStart = polygon.length - numbersPerEdge;
    for (let start = NUMBERS_PER_CORNER; start <= lastEdgeStart; start += NUMBERS_PER_CORNER) {
      positions.push(...firstCorner, ...polygon.slice(start, start + numbersPerEdge));
    }
  }
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new Float32BufferAttribute(positions, NUMBERS_PER_CORNER));
  geometry.computeVertexNormals();
  return geometry;
}
