/** Shows and sounds what happens to the person who plays: hits, damage, pickups and answers. */
import type { Connection } from "../connection";
import { byId } from "../dom";
import { toVector } from "../geometry";
import type { Match } from "../match";
import type { Feedback, Snapshot, Thing, Vec3 } from "../protocol";
import type { CameraController } from "../scene/camera-controller";
import type { Viewport } from "../scene/viewport";
import type { Sounds } from "./sounds";

const FLASH_MILLISECONDS = 700;
const NOTICE_MILLISECONDS = 2500;
const NAME_LIST = new Intl.ListFormat("en-GB");

export class HudFeedback {
  constructor(
    connection: Connection,
    private readonly match: Match,
    private readonly viewport: Viewport,
    private readonly cameraController: CameraController,
    private readonly sounds: Sounds,
  ) {
    connection.on("feedback", (feedback) => this.show(feedback));
    connection.on("snapshot", (snapshot) => {
      if (cameraController.isPlayerControlled) this.playWorldSounds(snapshot);
    });
  }

  private show({ hurt, dealt, pickups, order }: Feedback): void {
    if (hurt) {
      flash("hurt-sign", "", FLASH_MILLISECONDS);
      this.sounds.play("hurt");
      if (hurt.yaw !== null) {
        byId("hurt-direction").style.rotate = `${this.cameraController.yaw - hurt.yaw}deg`;
        flash("hurt-direction", "", FLASH_MILLISECONDS);
      }
    }
    if (dealt) {
      flash("hit-sign", String(dealt), FLASH_MILLISECONDS);
      this.sounds.play("hit");
    }
    if (pickups) {
      flash("pickup-notice", `Picked up ${NAME_LIST.format(pickups)}`, NOTICE_MILLISECONDS);
      this.sounds.play("pickup");
    }
    if (order) flash("order-answer", describeAnswers(order), NOTICE_MILLISECONDS);
  }

  private playWorldSounds(snapshot: Snapshot): void {
    const missiles = missilesIn(snapshot);
    const earlierMissiles = missilesIn(this.match.previousSnapshot);
    // A shotgun's pellets all leave from one place, and make one sound.
    const muzzles = new Map(snapshot.shots.map(({ from }) => [from.join(), from]));
    const playAt = (name: "shot" | "launch" | "explosion", place: Vec3): void =>
      this.sounds.play(name, this.viewport.camera.worldToLocal(toVector(place)));
    for (const muzzle of muzzles.values()) playAt("shot", muzzle);
    for (const { at } of absentFrom(earlierMissiles, missiles)) playAt("launch", at);
    for (const { at } of absentFrom(missiles, earlierMissiles)) playAt("explosion", at);
  }
}

function missilesIn(snapshot: Snapshot | undefined): Thing[] {
  return snapshot?.things.filter(({ kind }) => kind === "missile") ?? [];
}

/** Returns those of `things` that `list` lacks. */
function absentFrom(list: Thing[], things: Thing[]): Thing[] {
  return things.filter(({ id }) => !list.some((other) => other.id === id));
}

function describeAnswers({ obeying, refusing }: NonNullable<Feedback["order"]>): string {
  const sentences = [];
  if (obeying.length > 0) sentences.push(`${NAME_LIST.format(obeying)} will do it.`);
  if (refusing.length > 0) sentences.push(`${NAME_LIST.format(refusing)} heard, but will not.`);
  return sentences.join(" ") || "Nobody heard you.";
}

function flash(id: string, text: string, milliseconds: number): void {
  const sign = byId(id);
  sign.textContent = text;
  sign.animate({ opacity: [1, 1, 0] }, milliseconds);
}
