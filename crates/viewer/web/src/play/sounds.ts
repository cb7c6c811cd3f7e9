/** The sounds of play. They are made from tones, so the page needs no files for them. */
import { MathUtils, type Vector3 } from "three";

interface Tone {
  wave: OscillatorType;
  /** The pitch slides between these, in hertz. */
  pitch: [from: number, to: number];
  seconds: number;
  volume: number;
}

const TONES = {
  shot: { wave: "sawtooth", pitch: [420, 70], seconds: 0.09, volume: 0.12 },
  launch: { wave: "sawtooth", pitch: [160, 45], seconds: 0.25, volume: 0.14 },
  explosion: { wave: "square", pitch: [90, 25], seconds: 0.4, volume: 0.16 },
  hit: { wave: "sine", pitch: [1100, 1100], seconds: 0.06, volume: 0.18 },
  hurt: { wave: "triangle", pitch: [190, 90], seconds: 0.18, volume: 0.35 },
  pickup: { wave: "sine", pitch: [520, 1040], seconds: 0.14, volume: 0.16 },
} satisfies Record<string, Tone>;
/** A sound from this far away has half its volume. */
const HALF_VOLUME_DISTANCE = 500;
/** A volume cannot fade exponentially to zero itself. */
const SILENCE = 0.001;

export class Sounds {
  isMuted = false;
  private context?: AudioContext;

  /** A browser lets a page start its sound only in answer to a key or a click. */
  start(): void {
    this.context ??= new AudioContext();
  }

  /** `offset` is from the listener to the sound, with X to their right. */
  play(name: keyof typeof TONES, offset?: Vector3): void {
    const { context } = this;
    if (!context || this.isMuted) return;
    const { wave, pitch, seconds, volume } = TONES[name];
    const [startPitch, endPitch] = pitch;
    const distance = offset?.length() ?? 0;
    const end = context.currentTime + seconds;

    const oscillator = new OscillatorNode(context, { type: wave, frequency: startPitch });
    oscillator.frequency.exponentialRampToValueAtTime(endPitch, end);
    const amplifier = new GainNode(context, {
      gain: volume / (1 + distance / HALF_VOLUME_DISTANCE),
    });
    amplifier.gain.exponentialRampToValueAtTime(SILENCE, end);
    const pan = MathUtils.clamp((offset?.x ?? 0) / (distance + 1), -1, 1);
    const panner = new StereoPannerNode(context, { pan });
    oscillator.connect(amplifier).connect(panner).connect(context.destination);
    oscillator.start();
    oscillator.stop(end);
  }
}
