/** Draws players, pickups, missiles, objectives and buildings. Sizes are in game units. */
import {
  BoxGeometry,
  CapsuleGeometry,
  ConeGeometry,
  GreaterDepth,
  Group,
  IcosahedronGeometry,
  OctahedronGeometry,
  type Vector3,
} from "three";
import { playerColour, teamColour } from "../colours";
import type { Connection } from "../connection";
import {
  alongYaw,
  direction,
  QUARTER_TURN_DEGREES,
  raised,
  raisedVector,
  toVector,
} from "../geometry";
import type { Match, Pose } from "../match";
import type { Player, Thing, Vec3 } from "../protocol";
import { InstanceBatch } from "./instance-batch";
import type { Level } from "./level";
import { LineBatch } from "./line-batch";
import { Tracers } from "./tracers";
import type { Viewport } from "./viewport";

const CROUCHED_HEIGHT_FRACTION = 0.65;
const HEAD_TOP_ABOVE_EYE = 8;
const NAME_ABOVE_EYE = 12;
/** The silhouette is a little larger than the body, so that the body does not count as cover. */
const SILHOUETTE = { margin: 1, opacity: 0.4 };
/** `forward` and `width` are fractions of the body's width. */
const VISOR = { belowEye: 4, forward: 0.3, depth: 12, width: 0.6, height: 7, colour: "#10141c" };
const GUN = { belowEye: 20, forward: 0.7, size: [30, 6, 6] as Vec3, colour: "#f4f4f4" };

const PICKUP_STYLES: Record<string, { colour: string; size: number } | undefined> = {
  health: { colour: "#5dff8a", size: 8 },
  armour: { colour: "#ffd23d", size: 10 },
  weapon: { colour: "#ff8a3d", size: 14 },
  ammo: { colour: "#c9b9a0", size: 6 },
  powerup: { colour: "#c77dff", size: 16 },
};
const PICKUP_SPIN_DEGREES_PER_SECOND = 90;

const NEUTRAL_COLOUR = "#f0f0f0";
const MISSILE = { size: 6, colour: "#ffb347" };
const SMOKE = { colour: "#b8bec8", opacity: 0.7 };
const DROPPED_ITEM = { size: 9, colour: "#ff8a3d" };
const FLAG_POLE = { centreHeight: 36, size: [4, 4, 120] as Vec3 };
const FLAG_CLOTH = { centreHeight: 74, size: [64, 8, 44] as Vec3, yaw: 30 };
const ZONE_RING = { segments: 48, heightAboveFloor: 3 };
const DEATH_MARKER = { size: 22, yaws: [45, 135], heightAboveFloor: 3 };
const OTHER_THING = { size: [26, 26, 44] as Vec3, labelHeight: 26 };

/** This capsule stands upright and fills a unit cube. */
const CAPSULE = new CapsuleGeometry(0.5, 1, 4, 12).rotateX(Math.PI / 2).scale(1, 1, 0.5);
/** This pyramid has its base at the origin, and its tip one unit along X. */
const PENNANT = new ConeGeometry(0.5, 1, 4).rotateZ(-Math.PI / 2).translate(0.5, 0, 0);

export class Actors extends Group {
  private readonly batches = {
    capsule: new InstanceBatch(CAPSULE),
    /** A silhouette shows a player through whatever hides them. */
    silhouette: new InstanceBatch(CAPSULE, {
      transparent: true,
      opacity: SILHOUETTE.opacity,
      depthFunc: GreaterDepth,
      depthWrite: false,
    }),
    box: new InstanceBatch(new BoxGeometry()),
    octahedron: new InstanceBatch(new OctahedronGeometry()),
    sphere: new InstanceBatch(new IcosahedronGeometry(1, 1)),
    smoke: new InstanceBatch(new IcosahedronGeometry(1, 2), {
      transparent: true,
      opacity: SMOKE.opacity,
      depthWrite: false,
    }),
    pennant: new InstanceBatch(PENNANT),
  };
  private readonly floorMarks = new LineBatch({ width: 4, hiddenOpacity: 0.35 });
  private readonly tracers: Tracers;

  constructor(
    private readonly viewport: Viewport,
    private readonly level: Level,
    private readonly match: Match,
    connection: Connection,
  ) {
    super();
    this.tracers = new Tracers(match, connection);
    this.add(...Object.values(this.batches), this.floorMarks, this.tracers);
  }

  /** Players and pickups above `cutHeight` are not drawn, nor is the player `firstPersonId`. */
  update(cutHeight: number, firstPersonId: number | undefined): void {
    const batches = Object.values(this.batches);
    for (const batch of batches) batch.reset();
    this.drawPlayers(cutHeight, firstPersonId);
    this.drawPickups(cutHeight);
    for (const thing of this.match.snapshot?.things ?? []) this.drawThing(thing);
    for (const batch of batches) batch.upload();
    this.floorMarks.flush();
    this.tracers.update();
  }

  private drawPlayers(cutHeight: number, firstPersonId: number | undefined): void {
    // To someone who plays, silhouettes would give an enemy away through walls.
    const showsThroughWalls = firstPersonId === undefined;
    for (const player of this.match.players) {
      if (player.died_at && showsThroughWalls) this.drawDeathMarker(player, player.died_at);
      const pose = this.match.pose(player);
      if (!pose || player.id === firstPersonId) continue;
      const isCutAway = pose.origin.z + this.match.feetOffset > cutHeight;
      if (!isCutAway) this.drawPlayer(player, pose, showsThroughWalls);
    }
  }

  private drawPlayer(player: Player, pose: Pose, showsThroughWalls: boolean): void {
    const [width, , standingHeight] = this.match.layout?.body.size ?? [0, 0, 0];
    const height = player.crouched ? CROUCHED_HEIGHT_FRACTION * standingHeight : standingHeight;
    const colour = playerColour(player);
    const centre = raisedVector(pose.eye, HEAD_TOP_ABOVE_EYE - height / 2);
    this.batches.capsule.addInstance({ position: centre, size: [width, width, height], colour });
    this.drawVisorAndGun(pose, width);
    if (showsThroughWalls || !this.level.trace(this.viewport.camera.position, pose.eye)) {
      this.viewport.addLabel(raisedVector(pose.eye, NAME_ABOVE_EYE), player.name, colour);
    }
    if (!showsThroughWalls) return;
    const { margin } = SILHOUETTE;
    const size: Vec3 = [width + margin, width + margin, height + margin];
    this.batches.silhouette.addInstance({ position: centre, size, colour });
  }

  private drawDeathMarker(player: Player, place: Vec3): void {
    const { size, yaws, heightAboveFloor } = DEATH_MARKER;
    const colour = playerColour(player);
    const centre = raised(place, this.match.feetOffset + heightAboveFloor);
    for (const yaw of yaws) {
      this.floorMarks.path([alongYaw(centre, yaw, -size), alongYaw(centre, yaw, size)], colour);
    }
    this.viewport.addLabel(toVector(place), `${player.name} †`, colour);
  }

  private drawVisorAndGun({ eye, yaw, pitch }: Pose, bodyWidth: number): void {
    const visorCentre = raisedVector(eye, -VISOR.belowEye);
    visorCentre.addScaledVector(direction(yaw), VISOR.forward * bodyWidth);
    const visorSize: Vec3 = [VISOR.depth, VISOR.width * bodyWidth, VISOR.height];
    this.batches.box.addInstance({
      position: visorCentre,
      size: visorSize,
      colour: VISOR.colour,
      yaw,
    });

    const gunCentre = raisedVector(eye, -GUN.belowEye);
    gunCentre.addScaledVector(direction(yaw, pitch), GUN.forward * bodyWidth);
    this.batches.box.addInstance({
      position: gunCentre,
      size: GUN.size,
      colour: GUN.colour,
      yaw,
      pitch,
    });
  }

  private drawPickups(cutHeight: number): void {
    const { layout, snapshot, time } = this.match;
    if (!layout || !snapshot) return;
    const yaw = PICKUP_SPIN_DEGREES_PER_SECOND * time;
    for (const [index, pickup] of layout.pickups.entries()) {
      const style = PICKUP_STYLES[pickup.kind ?? ""];
      const isPresent = snapshot.pickups[index] === "1";
      const position = toVector(pickup.at);
      if (style && isPresent && position.z < cutHeight) {
        this.batches.octahedron.addInstance({ position, yaw, ...style });
      }
    }
  }

  private drawThing(thing: Thing): void {
    const position = this.match.interpolate(this.match.previousPosition(thing), thing.at);
    const colour = thing.team ? teamColour(thing.team) : NEUTRAL_COLOUR;
    switch (thing.kind) {
      case "missile":
        this.batches.sphere.addInstance({ position, ...MISSILE });
        break;
      case "dropped":
        this.batches.octahedron.addInstance({ position, ...DROPPED_ITEM });
        break;
      case "smoke":
        this.batches.smoke.addInstance({ position, size: thing.radius ?? 0, colour: SMOKE.colour });
        break;
      case "flag":
        this.drawFlag(position, colour);
        break;
      default:
        if (thing.radius !== undefined) {
          this.drawZone(thing, thing.radius, colour);
          break;
        }
        this.batches.box.addInstance({ position, size: OTHER_THING.size, colour });
        this.viewport.addLabel(raisedVector(position, OTHER_THING.labelHeight), thing.kind, colour);
    }
  }

  private drawFlag(base: Vector3, colour: string): void {
    this.batches.box.addInstance({
      position: raisedVector(base, FLAG_POLE.centreHeight),
      size: FLAG_POLE.size,
      colour: NEUTRAL_COLOUR,
    });
    this.batches.pennant.addInstance({
      position: raisedVector(base, FLAG_CLOTH.centreHeight),
      size: FLAG_CLOTH.size,
      colour,
      yaw: FLAG_CLOTH.yaw,
    });
  }

  /** The label names the owner, because a neutral ring looks much like the white team's. */
  private drawZone(zone: Thing, radius: number, colour: string): void {
    const centre = raised(zone.at, this.match.feetOffset + ZONE_RING.heightAboveFloor);
    this.floorMarks.ring(centre, radius, colour, ZONE_RING.segments);
    // In the middle, the names of the players who hold the zone would hide the label.
    const northEdge = alongYaw(centre, QUARTER_TURN_DEGREES, radius);
    const label = zone.team ? `${zone.kind} (${zone.team})` : zone.kind;
    this.viewport.addLabel(toVector(northEdge), label, colour);
  }
}
