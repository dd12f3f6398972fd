// Python moves the camera. So that turning and zooming never wait for it, the page adds the moves
// that the latest picture does not show yet.
import { MathUtils, Matrix4, Vector3 } from "three";
import type { Camera, Input, Pixel, Pose, Size, Touch } from "../protocol";

type Move = (pose: Pose, camera: Camera, size: Size) => Pose;
type Press = { first: Touch; last: Pixel; isDrag: boolean; isPinch: boolean };

export const MOUSE = -1;

export class Forecast {
  private moves: { number: number; move: Move }[] = [];
  private presses = new Map<number, Press>();

  /** Return whether the input moves the camera. */
  note(input: Input, number: number, camera: Camera) {
    let move: Move | undefined;
    if (input.type === "cancel") this.presses.clear();
    if (input.type === "wheel") move = zoom(camera.zoomPerNotch ** input.notches, input.pixel);
    if (input.type === "touch") move = this.moveOf(input, camera);
    if (move) this.moves.push({ number, move });
    return Boolean(move);
  }

  pose(camera: Camera, handled: number, size: Size): Pose {
    this.moves = this.moves.filter(({ number }) => number > handled);
    return this.moves.reduce<Pose>((pose, { move }) => move(pose, camera, size), camera);
  }

  private moveOf(touch: Touch, camera: Camera): Move | undefined {
    const { finger, act, pixel } = touch;
    const press = this.presses.get(finger);
    if (act === "press") {
      this.presses.set(finger, { first: touch, last: pixel, isDrag: false, isPinch: false });
      for (const each of this.presses.values()) each.isPinch ||= this.presses.size > 1;
    } else if (act !== "move") this.presses.delete(finger);
    if (!press || act !== "move") return;
    const slack = finger === MOUSE ? camera.slack.mouse : camera.slack.finger;
    press.isDrag ||= press.isPinch || gap(pixel, press.first.pixel) >= slack;
    if (!press.isDrag) return;
    const { last, first } = press;
    press.last = pixel;
    const other = [...this.presses.values()].find((each) => each !== press);
    if (press.isPinch) return other && pinch(other.last, last, pixel);
    if (first.button === "pan") return pan(last, pixel);
    if (first.button === "orbit" || (camera.dragTurns && !first.shifted)) return orbit(last, pixel);
  }
}

function orbit(from: Pixel, to: Pixel): Move {
  return (pose, { degreesPerPixel, lowest }) => ({
    ...pose,
    azimuth: pose.azimuth - (to[0] - from[0]) * degreesPerPixel,
    elevation: MathUtils.clamp(pose.elevation + (to[1] - from[1]) * degreesPerPixel, lowest, 90),
  });
}

function pan(from: Pixel, to: Pixel): Move {
  return (pose, camera, size) => {
    const { right, up } = axesOf(pose);
    const cells = (2 * halfHeight(camera) * pose.distance) / size.height;
    const target = new Vector3(...pose.target)
      .addScaledVector(right, (from[0] - to[0]) * cells)
      .addScaledVector(up, (to[1] - from[1]) * cells);
    return { ...pose, target: target.toArray() };
  };
}

function zoom(factor: number, toward: Pixel): Move {
  return (pose, camera, size) => {
    const middle: Pixel = [size.width / 2, size.height / 2];
    const centred = pan(toward, middle)(pose, camera, size);
    return pan(middle, toward)({ ...centred, distance: pose.distance / factor }, camera, size);
  };
}

function pinch(resting: Pixel, from: Pixel, to: Pixel): Move {
  const halfway = ([x, y]: Pixel): Pixel => [(resting[0] + x) / 2, (resting[1] + y) / 2];
  const closer = zoom(Math.max(1, gap(resting, to)) / Math.max(1, gap(resting, from)), halfway(to));
  return (pose, ...rest) => closer(pan(halfway(from), halfway(to))(pose, ...rest), ...rest);
}

const gap = (one: Pixel, other: Pixel) => Math.hypot(one[0] - other[0], one[1] - other[1]);
const halfHeight = (camera: Camera) => Math.tan(MathUtils.degToRad(camera.viewAngle / 2));

/** As `Pose.axes` and `Pose.eye` in Python. */
export function axesOf({ azimuth, elevation, target, distance }: Pose) {
  const [turn, tilt] = [azimuth, elevation].map(MathUtils.degToRad);
  const outward = new Vector3(Math.sin(turn), Math.cos(turn), 0);
  const right = new Vector3(Math.cos(turn), -Math.sin(turn), 0);
  const up = outward.clone().multiplyScalar(-Math.sin(tilt)).setZ(Math.cos(tilt));
  const back = outward.clone().multiplyScalar(Math.cos(tilt)).setZ(Math.sin(tilt));
  return { right, up, back, eye: new Vector3(...target).addScaledVector(back, distance) };
}

/** Takes points of the scene to the picture, which runs from -1 to 1. */
export function projectionOf(pose: Pose, camera: Camera, size: Size) {
  const { right, up, back, eye } = axesOf(pose);
  const reach =
    camera.reach + new Vector3(...pose.target).distanceTo(new Vector3(...camera.target));
  const near = Math.max(pose.distance / 50, pose.distance - reach);
  const top = near * halfHeight(camera);
  const side = (top * size.width) / size.height;
  return new Matrix4()
    .makePerspective(-side, side, top, -top, near, pose.distance * 1.01 + reach)
    .multiply(new Matrix4().makeBasis(right, up, back).setPosition(eye).invert());
}
