/** The ballistics of a waypoint's jump. */
import { alongYaw, distance, fractions, raised, yawBetween } from "../geometry";
import type { Body, Vec3 } from "../protocol";

/** The top of a jump is at least this far above where it lands. */
const MIN_APEX_CLEARANCE = 1;
const MIN_SPEED = 1;
/**
 * A jump may need this many times a player's speeds. It is worked out for a point, but a player's
 * box is wide enough to take off later and land earlier.
 */
const UPWARD_SPEED_ALLOWANCE = 1.15;
const SPEED_ALLOWANCE = 1.2;
const ARC_SEGMENTS = 16;

export interface Jump {
  speed: number;
  /** A waypoint holds this as `jump_height`. */
  upwardSpeed: number;
  angle: number;
}

/** Returns the jump between two positions, with a player's upward speed if that is enough. */
export function jumpBetween(from: Vec3, to: Vec3, body: Body): Jump {
  const rise = to[2] - from[2];
  const apexHeight = Math.max(rise + MIN_APEX_CLEARANCE, 0);
  const neededUpwardSpeed = Math.sqrt(2 * body.gravity * apexHeight);
  const upwardSpeed = Math.ceil(Math.max(body.jump, neededUpwardSpeed));
  const horizontalDistance = distance(from, raised(to, -rise));
  const speed = Math.round(horizontalDistance / flightSeconds(upwardSpeed, rise, body.gravity));
  return { speed: Math.max(MIN_SPEED, speed), upwardSpeed, angle: yawBetween(from, to) };
}

/** Says why a player cannot make a jump, if they cannot. */
export function jumpProblem({ speed, upwardSpeed }: Jump, body: Body): string | undefined {
  if (upwardSpeed > UPWARD_SPEED_ALLOWANCE * body.jump) {
    return `too high (${upwardSpeed} upwards; a player has ${Math.round(body.jump)})`;
  }
  if (speed > SPEED_ALLOWANCE * body.speed) {
    return `too far (speed ${speed}; a player has ${Math.round(body.speed)})`;
  }
  return undefined;
}

/** Returns the path of a jump until it has come down to `landingHeight`. */
export function jumpArc(from: Vec3, jump: Jump, landingHeight: number, gravity: number): Vec3[] {
  const totalSeconds = flightSeconds(jump.upwardSpeed, landingHeight - from[2], gravity);
  return fractions(ARC_SEGMENTS).map((fraction) => {
    const seconds = fraction * totalSeconds;
    const height = (jump.upwardSpeed - (gravity * seconds) / 2) * seconds;
    return raised(alongYaw(from, jump.angle, jump.speed * seconds), height);
  });
}

/** A jump that never gets as high as `rise` ends at its top. */
function flightSeconds(upwardSpeed: number, rise: number, gravity: number): number {
  const landingSpeed = Math.sqrt(Math.max(0, upwardSpeed ** 2 - 2 * gravity * rise));
  return (upwardSpeed + landingSpeed) / gravity;
}
