// The page: it starts the worker, shows what Python sends, and sends back what the user does.
import { render } from "preact";
import { watchKeys } from "./keys";
import { Host } from "./panel/controls";
import { Layout } from "./panel/layout";
import { Viewport } from "./picture/viewport";
import type { Output, Parts, Regions, Send, Setting, Trouble, Visit } from "./protocol";
import { serve } from "./requests";

/** In index.html: it covers the page with a sentence, or with no key uncovers it. */
declare function cover(key?: Trouble): void;

const root = document.documentElement;
const find = <Kind extends HTMLElement>(selector: string) =>
  document.querySelector(selector) as Kind;
const settings: { parts: Parts; icons: Record<string, string> } = JSON.parse(
  find("#settings").innerHTML,
);
const isFramed = window.top !== window;
const regions: Regions = { transport: [], page: [], tabs: [], cards: [], captions: [] };
const worker = new Worker(settings.parts.worker.url, { type: "module" });
let inputCount = 0;
let mostBytes = 0;
let hasPicture = false;
let hasFailed = false;

const send: Send = (input) => {
  worker.postMessage({ ...input, number: ++inputCount });
  return inputCount;
};

function fail(trouble: Trouble) {
  if (!hasFailed) cover(trouble); // the first is the cause of any others
  hasFailed = true;
  worker.terminate();
}

function show() {
  const host = { send, icons: settings.icons };
  render(
    <Host.Provider value={host}>
      <Layout regions={regions} />
    </Host.Provider>,
    find("#app"),
  );
}

function apply(setting: Setting) {
  document.title = setting.title;
  root.lang = root.dataset.language = setting.language;
  root.style.colorScheme = setting.isPale ? "light" : "dark";
  root.classList.toggle("pale", setting.isPale);
  root.classList.toggle("large-text", setting.isLarge);
  root.classList.toggle("still", setting.isStill);
  for (const [name, colour] of Object.entries(setting.colours))
    root.style.setProperty(`--${name}`, colour);
  window.onbeforeunload = setting.isUnsaved && !isFramed ? (event) => event.preventDefault() : null;
  if (!isFramed && setting.isPresenting !== Boolean(document.fullscreenElement)) {
    // An iPhone has no full screen, and then the picture only fills the page.
    (setting.isPresenting ? root.requestFullscreen?.() : document.exitFullscreen())?.catch(
      () => {},
    );
  }
}

function open(file: File | undefined, isDropped = false) {
  if (file) send({ type: "file", name: file.name, data: file.slice(0, mostBytes + 1), isDropped });
}

async function askServer(path: string, body: string) {
  try {
    const response = await fetch(path, {
      method: "POST",
      body,
      signal: AbortSignal.timeout(15_000),
    });
    send({ type: "reply", status: response.status, text: await response.text() });
  } catch {
    send({ type: "reply", status: 0, text: "" });
  }
}

function take(output: Output, viewport: Viewport) {
  switch (output.type) {
    case "progress":
      find<HTMLProgressElement>("#cover progress").value = output.share * 0.7; // Python starts next
      return;
    case "start":
      mostBytes = output.mostBytes;
      watchKeys(output.keys, send);
      return;
    case "picture":
      viewport.show(output);
      hasPicture = true;
      return;
    case "panel":
      Object.assign(regions, output.regions);
      if (output.regions.setting) apply(output.regions.setting);
      show();
      return;
    case "saved":
      return history.replaceState({ opened: location.hash }, "");
    case "fetch":
      return askServer(output.path, output.body);
    case "trouble":
      return fail(output.trouble);
    default:
      serve(output, send, open);
  }
}

/** Once there is something to see and to press, `<html>` carries the counts. */
function showCounts() {
  const hasError = regions.cards.some((card) => card.is_error);
  if (!(hasPicture || hasError) || !regions.setting) return;
  if (!("generation" in root.dataset)) {
    cover();
    navigator.serviceWorker?.register("offline.js").catch(() => {}); // then it needs the network
  }
  Object.assign(root.dataset, regions.counts);
}

function watchBrowser() {
  const canvas = find("canvas");
  canvas.addEventListener("webglcontextlost", () => cover("lost"));
  canvas.addEventListener("webglcontextrestored", () => cover());
  window.onhashchange = () =>
    location.hash && send({ type: "link", fragment: location.hash.slice(1) });
  window.onfocus = () => send({ type: "shown" });
  document.onvisibilitychange = () => send({ type: document.hidden ? "hidden" : "shown" });
  document.onfullscreenchange = () =>
    send({ type: "presenting", isOn: Boolean(document.fullscreenElement) });
  document.ondragover = (event) => event.preventDefault();
  document.ondrop = (event) => {
    event.preventDefault();
    open(event.dataTransfer?.files[0], true);
  };
}

function start() {
  show();
  let viewport: Viewport;
  try {
    viewport = new Viewport(find("canvas"), find("#words"), send);
  } catch {
    return fail("graphics");
  }
  const visit: Visit = {
    address: location.origin + location.pathname,
    fragment: location.hash.slice(1),
    language: root.lang,
    size: isFramed ? { ...viewport.size, width: innerWidth, height: innerHeight } : viewport.size,
    isReload: history.state?.opened === location.hash,
    isFramed,
    isStill: matchMedia("(prefers-reduced-motion)").matches,
    byTouch: matchMedia("(pointer: coarse)").matches,
  };
  for (const part of Object.values(settings.parts))
    part.url = new URL(part.url, location.href).href;
  worker.postMessage({ parts: settings.parts, visit });
  worker.onmessage = ({ data }) => {
    take(data, viewport);
    showCounts();
  };
  // A script that could not be fetched gives an error with no message.
  worker.onerror = (error) => fail(error.message ? "browser" : "download");
  watchBrowser();
}

start();
