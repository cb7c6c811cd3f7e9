import {
  BoxGeometry,
  type BufferGeometry,
  CapsuleGeometry,
  Color,
  ConeGeometry,
  Euler,
  GreaterDepth,
  Group,
  IcosahedronGeometry,
  InstancedMesh,
  MathUtils,
  Matrix4,
  MeshLambertMaterial,
  type MeshLambertMaterialParameters,
  OctahedronGeometry,
  Quaternion,
  Vector3,
} from "three";
import type { Connection } from "../connection";
import { direction, raised, vector } from "../geometry";
import { colourOf, type Match, teamColour } from "../match";
import type { Place } from "../protocol";
import type { Stage } from "./stage";
import { Strokes } from "./strokes";

const PICKUPS: Record<string, [colour: string, size: number] | undefined> = {
  health: ["#5dff8a", 8],
  armour: ["#ffd23d", 10],
  weapon: ["#ff8a3d", 14],
  ammo: ["#c9b9a0", 6],
  powerup: ["#c77dff", 16],
};
/** Game seconds for which a shot's line stays. */
const AFTERGLOW = 0.12;
const CAPSULE = new CapsuleGeometry(0.5, 1, 4, 12).rotateX(Math.PI / 2).scale(1, 1, 0.5);

/** Many copies of one shape, placed afresh for each frame. */
class Herd extends InstancedMesh {
  constructor(geometry: BufferGeometry, look: MeshLambertMaterialParameters = {}) {
    super(geometry, new MeshLambertMaterial({ emissive: "#222", ...look }), 8192);
    this.setColorAt(0, new Color());
    this.frustumCulled = false;
  }

  place(at: Vector3, size: Place | number, colour: string, yaw = 0, pitch = 0): void {
    if (this.count === this.instanceMatrix.count) return;
    const turn = new Quaternion().setFromEuler(new Euler(0, MathUtils.degToRad(pitch), MathUtils.degToRad(yaw), "ZYX"));
    const scale = typeof size === "number" ? new Vector3().setScalar(size) : vector(size);
    this.setMatrixAt(this.count, new Matrix4().compose(at, turn, scale));
    this.setColorAt(this.count++, new Color(colour));
  }

  upload(): void {
    for (const attribute of [this.instanceMatrix, this.instanceColor]) {
      attribute?.addUpdateRange(0, Math.max(this.count, 1) * attribute.itemSize);
      if (attribute) attribute.needsUpdate = true;
    }
  }
}

/** Players, items, missiles and shots. */
export class Actors extends Group {
  private readonly herds = {
    capsule: new Herd(CAPSULE),
    /** Shows a player through whatever hides them. */
    ghost: new Herd(CAPSULE, { transparent: true, opacity: 0.4, depthFunc: GreaterDepth, depthWrite: false }),
    box: new Herd(new BoxGeometry()),
    gem: new Herd(new OctahedronGeometry()),
    ball: new Herd(new IcosahedronGeometry(1, 1)),
    pennant: new Herd(new ConeGeometry(0.5, 1, 4).rotateZ(-Math.PI / 2).translate(0.5, 0, 0)),
  };
  private readonly tracers = new Strokes(2, 0);
  private shots: { path: Place[]; time: number; colour: string }[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly match: Match,
    connection: Connection,
  ) {
    super();
    this.add(...Object.values(this.herds), this.tracers);
    connection.on("snapshot", ({ t, shots, things }) => {
      this.shots = this.shots.filter(({ time }) => time <= t && t - time < AFTERGLOW);
      for (const { from, to } of shots) this.shots.push({ path: [raised(from, -6), to], time: t, colour: "#fff3b0" });
      for (const { at, id, kind } of things.filter((thing) => thing.kind === "missile")) {
        const before = this.earlier(kind, id);
        if (before) this.shots.push({ path: [before, at], time: t, colour: "#ff9a4d" });
      }
    });
  }

  /** Nothing above `cut` is drawn, nor the player through whose `eyes` one looks. */
  update(cut: number, eyes: number | undefined): void {
    for (const herd of Object.values(this.herds)) herd.count = 0;
    this.placePlayers(cut, eyes);
    this.placePickups(cut);
    this.placeThings();
    for (const herd of Object.values(this.herds)) herd.upload();
    for (const { path, colour } of this.shots) this.tracers.path(path, colour);
    this.tracers.show();
  }

  private placePlayers(cut: number, eyes: number | undefined): void {
    const { match, herds } = this;
    const {
      size: [width, , standing],
      feet,
    } = match.layout?.body ?? { size: [0, 0, 0], feet: 0 };
    for (const player of match.players) {
      const pose = match.pose(player);
      if (!pose || player.id === eyes || pose.at.z + feet > cut) continue;
      const { at, eye, yaw, pitch } = pose;
      const [colour, height] = [colourOf(player), player.crouched ? 0.65 * standing : standing];
      herds.capsule.place(eye.clone().setZ(eye.z + 8 - height / 2), [width, width, height], colour);
      herds.box.place(
        eye
          .clone()
          .setZ(eye.z - 4)
          .addScaledVector(direction(yaw), 0.3 * width),
        [12, 0.6 * width, 7],
        "#10141c",
        yaw,
      );
      herds.box.place(
        eye
          .clone()
          .setZ(eye.z - 20)
          .addScaledVector(direction(yaw, pitch), 0.7 * width),
        [30, 6, 6],
        "#f4f4f4",
        yaw,
        pitch,
      );
      // To someone who plays, these would give an enemy away through walls.
      if (eyes !== undefined) continue;
      herds.ghost.place(eye.clone().setZ(eye.z + 8 - height / 2), [width + 1, width + 1, height + 1], colour);
      this.stage.label(at.clone().setZ(eye.z + 12), player.name, colour);
    }
  }

  private placePickups(cut: number): void {
    const { match } = this;
    match.layout?.pickups.forEach(({ kind, at }, id) => {
      const look = PICKUPS[kind ?? ""];
      if (look && match.now?.pickups[id] === "1" && at[2] < cut)
        this.herds.gem.place(vector(at), look[1], look[0], 90 * match.time);
    });
  }

  private placeThings(): void {
    const { match, herds } = this;
    for (const { kind, id, at, team } of match.now?.things ?? []) {
      const [place, colour] = [match.glide(this.earlier(kind, id), at), teamColour(team) ?? "#f0f0f0"];
      if (kind === "missile") herds.ball.place(place, 6, "#ffb347");
      else if (kind === "dropped") herds.gem.place(place, 9, "#ff8a3d");
      else if (kind === "flag") {
        herds.box.place(place.clone().setZ(place.z + 36), [4, 4, 120], "#f0f0f0");
        herds.pennant.place(place.setZ(place.z + 74), [64, 8, 44], colour, 30);
      } else {
        herds.box.place(place, [26, 26, 44], colour);
        this.stage.label(place.clone().setZ(place.z + 26), kind, colour);
      }
    }
  }

  private earlier(kind: string, id: number): Place | undefined {
    return this.match.before?.things.find((thing) => thing.kind === kind && thing.id === id)?.at;
  }
}
