/** Many copies of one shape, which are placed afresh for each frame and drawn in one call. */
import {
  type BufferGeometry,
  Color,
  Euler,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshLambertMaterial,
  type MeshLambertMaterialParameters,
  Quaternion,
  Vector3,
} from "three";
import { toVector } from "../geometry";
import type { Vec3 } from "../protocol";

const MAX_INSTANCES = 8192;
const EMISSIVE_COLOUR = "#222";

interface Instance {
  position: Vector3;
  /** One number scales all three axes. */
  size: Vec3 | number;
  colour: string;
  yaw?: number;
  pitch?: number;
}

export class InstanceBatch extends InstancedMesh {
  constructor(geometry: BufferGeometry, material: MeshLambertMaterialParameters = {}) {
    super(
      geometry,
      new MeshLambertMaterial({ emissive: EMISSIVE_COLOUR, ...material }),
      MAX_INSTANCES,
    );
    // The first colour creates the buffer for all of them.
    this.setColorAt(0, new Color());
    this.frustumCulled = false;
  }

  reset(): void {
    this.count = 0;
  }

  addInstance({ position, size, colour, yaw = 0, pitch = 0 }: Instance): void {
    if (this.count === MAX_INSTANCES) return;
    const angles = new Euler(0, MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), "ZYX");
    const rotation = new Quaternion().setFromEuler(angles);
    const scale = typeof size === "number" ? new Vector3().setScalar(size) : toVector(size);
    this.setMatrixAt(this.count, new Matrix4().compose(position, rotation, scale));
    this.setColorAt(this.count, new Color(colour));
    this.count += 1;
  }

  /** Sends the instances that are in use to the graphics card. */
  upload(): void {
    for (const attribute of [this.instanceMatrix, this.instanceColor]) {
      if (!attribute) continue;
      attribute.addUpdateRange(0, Math.max(this.count, 1) * attribute.itemSize);
      attribute.needsUpdate = true;
    }
  }
}
