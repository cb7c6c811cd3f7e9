/**
 * Client-side prediction, which hides the latency of input. It replays the unacknowledged inputs from
 * the last state that the game has sent, with a simple model of running and jumping.
 */
import { MathUtils, Vector3 } from "three";
import { direction, QUARTER_TURN_DEGREES, raisedVector, toVector } from "../geometry";
import type { Body, Input, Motion } from "../protocol";
import type { Level } from "../scene/level";

const MILLISECONDS_PER_SECOND = 1000;
const STEP_SECONDS = 1 / 60;
/** A longer prediction would stray further than is worth correcting. */
const MAX_PREDICTED_SECONDS = 0.3;
/** Friction treats a slower body as if it had this speed, which brings it to a stop. */
const STOP_SPEED = 100;
/** A larger error is a teleport or a respawn, and is not smoothed. */
const MAX_SMOOTHED_ERROR = 64;
const ERROR_DECAY_PER_SECOND = 12;

interface SentInput {
  input: Input;
  sentAt: number;
}

interface BodyState {
  origin: Vector3;
  velocity: Vector3;
  isOnGround: boolean;
}

export class Prediction {
  /** The first of these is the one that the game is known to have. */
  private inputs: SentInput[] = [];
  private motion?: Motion;
  /** An input that was sent at this time is the last that `motion` includes. */
  private motionTime = 0;
  private roundTripSeconds = 0;
  /** This offset hides the jump that a correction causes, and decays to zero. */
  private readonly error = new Vector3();

  constructor(private readonly level: Level) {}

  noteInput(input: Input): void {
    this.inputs.push({ input, sentAt: now() });
  }

  correct(motion: Motion, body: Body): void {
    const before = this.predict(body);
    this.inputs = this.inputs.filter(({ input }) => input.number >= motion.input);
    const [confirmed] = this.inputs;
    if (confirmed?.input.number === motion.input && motion.input !== this.motion?.input) {
      this.roundTripSeconds = Math.max(0, now() - confirmed.sentAt - motion.input_seconds);
    }
    this.motion = motion;
    this.motionTime = now() - this.roundTripSeconds;
    const after = this.predict(body);
    if (before && after) this.error.add(before.sub(after));
    if (this.error.length() > MAX_SMOOTHED_ERROR) this.error.setScalar(0);
  }

  /** Returns where to show the person in a frame that comes `seconds` after the last. */
  origin(body: Body, seconds: number): Vector3 | undefined {
    this.error.multiplyScalar(Math.exp(-ERROR_DECAY_PER_SECOND * seconds));
    return this.predict(body)?.add(this.error);
  }

  private predict(body: Body): Vector3 | undefined {
    const { motion } = this;
    if (!motion) return undefined;
    const state = {
      origin: toVector(motion.origin),
      velocity: toVector(motion.velocity),
      isOnGround: motion.is_on_ground,
    };
    let secondsLeft = MAX_PREDICTED_SECONDS;
    for (const [index, { input, sentAt }] of this.inputs.entries()) {
      const isAtRest = state.isOnGround && state.velocity.lengthSq() === 0;
      if (isAtRest && input.keys.every((key) => key === 0)) continue;
      const end = this.inputs[index + 1]?.sentAt ?? now();
      const seconds = MathUtils.clamp(end - Math.max(sentAt, this.motionTime), 0, secondsLeft);
      secondsLeft -= seconds;
      const [, , up] = input.keys;
      const [, , previousUp] = this.inputs[index - 1]?.input.keys ?? [];
      const pressesJump = up > 0 && previousUp === 0;
      if (pressesJump && state.isOnGround && motion.is_on_foot) {
        state.velocity.z = body.jump;
        state.isOnGround = false;
      }
      const steps = Math.ceil(seconds / STEP_SECONDS);
      for (let step = 0; step < steps; step++) {
        if (motion.is_on_foot) accelerate(state, input, motion.speed, body, seconds / steps);
        this.move(state, body, seconds / steps);
      }
    }
    return state.origin;
  }

  private move(state: BodyState, body: Body, seconds: number): void {
    const { origin, velocity } = state;
    const heading = velocity.clone().setZ(0);
    const reach = heading.length() * seconds + body.size[0] / 2;
    const knee = raisedVector(origin, body.feet + body.step + 1);
    const wall = this.level.trace(knee, heading.setLength(reach).add(knee));
    if (wall) velocity.projectOnPlane(wall.normal);
    origin.addScaledVector(velocity, seconds);

    // Stairs are left to the game, since the smoothing of its corrections suits them.
    if (state.isOnGround) return;
    const floor = this.level.floorUnder(origin) ?? -Infinity;
    if (velocity.z < 0 && origin.z + body.feet < floor) {
      origin.z = floor - body.feet;
      velocity.z = 0;
      state.isOnGround = true;
    }
  }
}

function accelerate(
  state: BodyState,
  input: Input,
  topSpeed: number,
  body: Body,
  seconds: number,
): void {
  const { velocity, isOnGround } = state;
  if (isOnGround) {
    const speed = velocity.length();
    const loss = Math.max(speed, STOP_SPEED) * body.friction * seconds;
    velocity.setLength(Math.max(0, speed - loss));
  } else {
    velocity.z -= body.gravity * seconds;
  }
  const [forward, right] = input.keys;
  const [, yaw] = input.view;
  const wish = direction(yaw).multiplyScalar(forward);
  wish.addScaledVector(direction(yaw - QUARTER_TURN_DEGREES), right).normalize();
  const [groundAcceleration, airAcceleration] = body.acceleration;
  const maxGain = (isOnGround ? groundAcceleration : airAcceleration) * topSpeed * seconds;
  velocity.addScaledVector(wish, MathUtils.clamp(topSpeed - velocity.dot(wish), 0, maxGain));
}

function now(): number {
  return performance.now() / MILLISECONDS_PER_SECOND;
}
