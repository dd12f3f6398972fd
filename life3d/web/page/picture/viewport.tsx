// The 3D view: it draws the latest picture at each frame of the screen in which something is new.
import { render } from "preact";
import type { Input, Picture, Send, Size } from "../protocol";
import { axesOf, Forecast, projectionOf } from "./camera";
import { watchPointers } from "./pointers";
import { Stage } from "./stage";
import { Words } from "./words";

const SCREEN_FRAME = 1 / 60; // seconds

export class Viewport {
  private stage: Stage;
  private forecast = new Forecast();
  private picture?: Picture;
  private isNew = false;
  private isDue = false;
  private took = 0; // seconds, that the last moving picture held up the screen

  constructor(
    private canvas: HTMLCanvasElement,
    private words: HTMLElement,
    private send: Send,
  ) {
    this.stage = new Stage(canvas, () => send({ type: "refused shader" }));
    watchPointers(canvas, (input) => this.take(input));
    canvas.addEventListener("webglcontextrestored", () => this.drawSoon());
    new ResizeObserver(() => {
      send({ type: "resize", ...this.size });
      this.drawSoon();
    }).observe(canvas);
  }

  get size(): Size {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    return { width, height, pixelRatio: devicePixelRatio };
  }

  show(picture: Picture) {
    this.picture = picture;
    this.stage.load(picture.parts, picture.sky);
    this.isNew = true;
    this.drawSoon();
  }

  private take(input: Input) {
    const number = this.send(input);
    if (this.picture && this.forecast.note(input, number, this.picture.camera)) this.drawSoon();
  }

  private drawSoon() {
    if (!this.isDue) requestAnimationFrame((now) => this.draw(now));
    this.isDue = true;
  }

  private draw(began: number) {
    const { picture, size } = this;
    this.isDue = false;
    if (!picture) return;
    if (this.isNew) this.send({ type: "drawn", seconds: this.took });
    this.isNew = false;
    const pose = this.forecast.pose(picture.camera, picture.handled, size);
    const projection = projectionOf(pose, picture.camera, size);
    this.stage.draw({ MCDCMatrix: projection, ...axesOf(pose) }, size, picture.scale);
    render(<Words picture={picture} projection={projection} size={size} />, this.words);
    if (picture.isFine) return;
    requestAnimationFrame((now) => {
      this.took = Math.max(0, (now - began) / 1000 - SCREEN_FRAME);
    });
  }
}
