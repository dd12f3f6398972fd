// The worker: it starts Python, gives it the page's input, and wakes it when it has work.
import "./safari"; // before Pyodide
import { loadPyodide, type PyodideAPI } from "pyodide";
import type { PyProxy } from "pyodide/ffi";
// @ts-expect-error: it has no types
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { info } from "pyodide/pyodide-lock.json";
import type { Input, NumberArray, Output, Parts, Visit } from "../protocol";
import { download, type Packs, unpack } from "./downloads";
import { HOME, Storage } from "./storage";

const ARRAYS = { f: Float32Array, I: Uint32Array, L: Uint32Array, B: Uint8Array };
const DOWNLOADS = "/downloads";

const post = (output: Output, transfer: Transferable[] = []) => postMessage(output, { transfer });
let inputs: (Input & { number: number })[] = [];
let take = (input: (typeof inputs)[0]) => {
  inputs.push(input);
};

self.onmessage = ({ data: { parts, visit } }: MessageEvent<{ parts: Parts; visit: Visit }>) => {
  self.onmessage = ({ data }) => take(data);
  start(parts, visit).catch(refuse);
};

function refuse(error: unknown): never {
  post({ type: "trouble", trouble: "browser" });
  throw error;
}

async function start(parts: Parts, visit: Visit) {
  const packs = download(parts, post);
  const pyodide = await startPython(packs, visit.language);
  const storage = new Storage(pyodide.FS, (failure) => {
    take({ type: "stored", failure, number: 0 });
    if (!failure) post({ type: "saved" });
  });
  await storage.load();
  for (const name of ["libraries", "life3d", "teacher"]) {
    unpack(await packs[name], pyodide.FS);
  }
  pyodide.FS.mkdirTree(DOWNLOADS);
  pyodide.pyimport("gc").disable(); // importing makes many objects and no garbage
  const { Session } = pyodide.pyimport("life3d.web.worker.session");
  const session = Session(postFromPython, JSON.stringify(visit));
  Object.assign(globalThis, { pyodide, session }); // for the console, and for tests
  run(pyodide, session.turn.bind(session), storage);
}

function startPython(packs: Packs, language: string) {
  // Pyodide fetches its own two files. It gets them from here, so a host need know no media type.
  globalThis.fetch = async (url) =>
    String(url).endsWith(".wasm")
      ? new Response(await packs.python, { headers: { "Content-Type": "application/wasm" } })
      : new Response();
  // It would also keep quiet for ever about a browser that lacks some part of WebAssembly.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => instantiateStreaming(...given).catch(refuse);
  return loadPyodide({
    indexURL: location.href,
    lockFileContents: JSON.stringify({ info, packages: {} }),
    createPyodideModule,
    stderr: console.error,
    env: { PYTHONPATH: "/lib/python3.14", LIFE3D_HOME: HOME, LANG: language },
    fsInit: async (files) => unpack(await packs.standard, files),
  });
}

function run(pyodide: PyodideAPI, turn: (inputs: string) => number | undefined, storage: Storage) {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let isDue = false;
  const soon = new MessageChannel(); // timers that follow each other are slowed to 4 ms

  function work() {
    const taken = inputs;
    inputs = [];
    const seconds = turn(JSON.stringify(taken));
    handOverDownloads(pyodide);
    storage.storeSoon();
    clearTimeout(timer);
    if (seconds === 0) wake();
    else if (seconds !== undefined) timer = setTimeout(wake, Math.ceil(seconds * 1000));
  }

  function wake() {
    if (!isDue) soon.port2.postMessage(null);
    isDue = true;
  }

  soon.port1.onmessage = () => {
    isDue = false;
    work();
  };
  take = (input) => {
    if (input.type === "file") storage.receive(input).then((next) => take({ ...input, ...next }));
    else inputs.push(input);
    if (input.type === "shown") storage.load().then(() => take({ type: "loaded", number: 0 }));
    // Safari lets a press use the clipboard or open a file only if it is answered at once.
    if (input.type === "use") work();
    else wake();
  };
  self.onunhandledrejection = () => post({ type: "trouble", trouble: "stopped" });
  wake();
}

function postFromPython(json: string, bytes: PyProxy) {
  const { buffer } = bytes.toJs();
  const output = JSON.parse(json, (_key, value): NumberArray => {
    if (!value?.dtype) return value;
    const length = value.shape.reduce((product: number, side: number) => product * side);
    const Values = ARRAYS[value.dtype as keyof typeof ARRAYS];
    return { values: new Values(buffer, value.start, length), shape: value.shape };
  });
  post(output, [buffer]);
}

function handOverDownloads({ FS }: PyodideAPI) {
  for (const name of FS.readdir(DOWNLOADS).filter((name: string) => !name.startsWith("."))) {
    post({ type: "download", name, data: FS.readFile(`${DOWNLOADS}/${name}`).slice() });
    FS.unlink(`${DOWNLOADS}/${name}`);
  }
}
