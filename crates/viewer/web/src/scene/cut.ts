/** Sets the height above which the level is cut away, by the slider or to show a player or a place. */
import { MathUtils, type Vector3 } from "three";
import { byId } from "../dom";
import { raisedVector } from "../geometry";
import type { Match } from "../match";
import type { CameraMode } from "./camera-controller";
import type { Level } from "./level";

export const NO_CUT_HEIGHT = 1e6;
/** The slider runs from this far above the bottom of the level to this far above its top. */
const LOWEST_CUT_MARGIN = 32;
const HIGHEST_CUT_MARGIN = 128;
/** A cut this many body heights above a floor leaves its walls, and removes the next floor. */
const STOREY_BODY_HEIGHTS = 1.6;
const FOLLOW_RATE_PER_SECOND = 10;

export class Cut {
  height = NO_CUT_HEIGHT;
  private readonly slider = byId("cut", HTMLInputElement);

  constructor(
    private readonly level: Level,
    private readonly match: Match,
  ) {}

  update(cameraMode: CameraMode, seconds: number): void {
    const followed = cameraMode === "follow" ? this.match.selectedPosition : undefined;
    if (cameraMode === "eyes") {
      this.height = NO_CUT_HEIGHT;
    } else if (followed) {
      const [, highestCut] = this.sliderRange;
      const current = Math.min(this.height, highestCut);
      this.height = MathUtils.damp(
        current,
        this.heightToShow(followed),
        FOLLOW_RATE_PER_SECOND,
        seconds,
      );
    } else {
      this.height = this.sliderHeight;
    }
  }

  /** Moves the slider, if the cut or a floor overhead would hide a place. */
  reveal(place: Vector3): void {
    const [lowestCut, highestCut] = this.sliderRange;
    const overhead = place.clone().setZ(Math.min(this.sliderHeight, highestCut));
    const wanted = this.heightToShow(place);
    const isCovered = (this.level.floorUnder(overhead) ?? -Infinity) > place.z;
    if (!isCovered && this.sliderHeight >= wanted) return;
    this.slider.valueAsNumber = MathUtils.inverseLerp(lowestCut, highestCut, wanted);
  }

  private get sliderRange(): [lowest: number, highest: number] {
    const [bottom, top] = this.level.heightRange;
    return [bottom + LOWEST_CUT_MARGIN, top + HIGHEST_CUT_MARGIN];
  }

  private get sliderHeight(): number {
    const fraction = this.slider.valueAsNumber;
    return fraction < 1 ? MathUtils.lerp(...this.sliderRange, fraction) : NO_CUT_HEIGHT;
  }

  /** The cut goes by the floor, so that it does not bob with every hop. */
  private heightToShow(origin: Vector3): number {
    const { bodyHeight, feetOffset } = this.match;
    const floor = this.level.floorUnder(origin) ?? -Infinity;
    const head = raisedVector(origin, feetOffset + bodyHeight);
    return Math.max(floor + STOREY_BODY_HEIGHTS * bodyHeight, head.z);
  }
}
