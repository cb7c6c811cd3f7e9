/** Places and directions as the games have them: Z is up, yaw 0 is east and 90 north, and positive pitch looks down. */
import { MathUtils, Vector3 } from "three";
import type { Place } from "./protocol";

const COMPASS = ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

export function vector(place: Place): Vector3 {
  return new Vector3(...place);
}

export function rounded({ x, y, z }: Vector3): Place {
  return [Math.round(x), Math.round(y), Math.round(z)];
}

export function raised([x, y, z]: Place, height: number): Place {
  return [x, y, z + height];
}

export function distance(from: Place, to: Place): number {
  return vector(from).distanceTo(vector(to));
}

export function direction(yaw: number, pitch = 0): Vector3 {
  const [turn, tilt] = [MathUtils.degToRad(yaw), MathUtils.degToRad(pitch)];
  return new Vector3(Math.cos(turn) * Math.cos(tilt), Math.sin(turn) * Math.cos(tilt), -Math.sin(tilt));
}

export function towards(from: Place, yaw: number, length: number, pitch = 0): Place {
  return vector(from).addScaledVector(direction(yaw, pitch), length).toArray();
}

export function yawBetween(from: Place, to: Place): number {
  return Math.round(MathUtils.radToDeg(Math.atan2(to[1] - from[1], to[0] - from[0])) + 360) % 360;
}

export function compass(yaw: number): string {
  const degrees = MathUtils.euclideanModulo(Math.round(yaw), 360);
  return `${degrees}° ${COMPASS[Math.round(degrees / 45) % 8] ?? ""}`;
}

export function steps(count: number): number[] {
  return Array.from({ length: count + 1 }, (_, step) => step / count);
}
