// Turns the browser's pointer events into the app's touches.
import type { Input, Pixel, Touch } from "../protocol";
import { MOUSE } from "./camera";

const NOTCH = 100; // pixels of a wheel's turn
const PINCH_NOTCH = 18; // of a trackpad's pinch, which comes as a wheel with Ctrl

export function watchPointers(canvas: HTMLCanvasElement, take: (input: Input) => void) {
  function pixelOf(event: MouseEvent): Pixel {
    const { left, top } = canvas.getBoundingClientRect();
    return [event.clientX - left, event.clientY - top];
  }

  function touch(event: PointerEvent, act: Touch["act"]) {
    const finger = event.pointerType === "mouse" ? MOUSE : event.pointerId;
    const pans = event.button === 1 || event.ctrlKey;
    const button = pans ? "pan" : event.button === 2 ? "orbit" : "main";
    take({ type: "touch", finger, act, pixel: pixelOf(event), button, shifted: event.shiftKey });
  }

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    touch(event, "press");
  };
  canvas.onpointermove = (event) => touch(event, event.buttons ? "move" : "hover");
  canvas.onpointerup = (event) => touch(event, "lift");
  canvas.onpointercancel = () => take({ type: "cancel" });
  canvas.onmouseleave = () => take({ type: "leave" });
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      const notches = -event.deltaY / (event.ctrlKey ? PINCH_NOTCH : NOTCH);
      take({ type: "wheel", notches: Math.max(-3, Math.min(notches, 3)), pixel: pixelOf(event) });
    },
    { passive: false },
  );
  // Or Chrome takes a quick stroke for a fling, and the next tap only stops that.
  canvas.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  // Safari zooms the page on a pinch, whatever the style says.
  document.addEventListener("gesturestart", (event) => event.preventDefault());
}
