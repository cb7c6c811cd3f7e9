/**
 * Positions and directions as the games have them: Z is up, yaw 0 is east and 90 north, and
 * positive pitch looks down. Angles are in degrees.
 */
import { MathUtils, Vector3 } from "three";
import type { Vec3 } from "./protocol";

export const FULL_TURN_DEGREES = 360;
export const QUARTER_TURN_DEGREES = 90;
const HALF_TURN_DEGREES = 180;
const COMPASS_POINTS = [
  "east",
  "north-east",
  "north",
  "north-west",
  "west",
  "south-west",
  "south",
  "south-east",
];

export function toVector(position: Vec3): Vector3 {
  return new Vector3(...position);
}

export function rounded({ x, y, z }: Vector3): Vec3 {
  return [Math.round(x), Math.round(y), Math.round(z)];
}

export function raised([x, y, z]: Vec3, height: number): Vec3 {
  return [x, y, z + height];
}

export function raisedVector({ x, y, z }: Vector3, height: number): Vector3 {
  return new Vector3(x, y, z + height);
}

export function distance(from: Vec3, to: Vec3): number {
  return toVector(from).distanceTo(toVector(to));
}

export function lerp(from: Vec3, to: Vec3, fraction: number): Vec3 {
  return toVector(from).lerp(toVector(to), fraction).toArray();
}

/** Returns the unit vector of a view. */
export function direction(yaw: number, pitch: number = 0): Vector3 {
  const yawRadians = MathUtils.degToRad(yaw);
  const pitchRadians = MathUtils.degToRad(pitch);
  const horizontal = Math.cos(pitchRadians);
  return new Vector3(
    Math.cos(yawRadians) * horizontal,
    Math.sin(yawRadians) * horizontal,
    -Math.sin(pitchRadians),
  );
}

/** Returns the position that is `length` away from `from` along `yaw`, at the same height. */
export function alongYaw(from: Vec3, yaw: number, length: number): Vec3 {
  return toVector(from).addScaledVector(direction(yaw), length).toArray();
}

/** Returns the yaw from one position to another, in whole degrees from 0 to 359. */
export function yawBetween(from: Vec3, to: Vec3): number {
  const radians = Math.atan2(to[1] - from[1], to[0] - from[0]);
  return Math.round(MathUtils.radToDeg(radians) + FULL_TURN_DEGREES) % FULL_TURN_DEGREES;
}

/** Returns the signed turn from one yaw to another, the short way round. */
export function shortestTurn(fromYaw: number, toYaw: number): number {
  return (
    MathUtils.euclideanModulo(toYaw - fromYaw + HALF_TURN_DEGREES, FULL_TURN_DEGREES) -
    HALF_TURN_DEGREES
  );
}

/** Formats a yaw like `90° north`. */
export function formatHeading(yaw: number): string {
  const degrees = MathUtils.euclideanModulo(Math.round(yaw), FULL_TURN_DEGREES);
  const degreesPerPoint = FULL_TURN_DEGREES / COMPASS_POINTS.length;
  const index = Math.round(degrees / degreesPerPoint) % COMPASS_POINTS.length;
  return `${degrees}° ${COMPASS_POINTS[index] ?? ""}`;
}

/** Returns the fractions that cut the range from 0 to 1 into equal segments, with both ends. */
export function fractions(segments: number): number[] {
  return Array.from({ length: segments + 1 }, (_, index) => index / segments);
}
