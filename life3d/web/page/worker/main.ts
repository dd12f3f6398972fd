// The worker: it starts Python, gives it the page's input, and wakes it when it has work.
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
let wake = () => {};

self.onmessage = ({ data: { parts, visit } }: MessageEvent<{ parts: Parts; visit: Visit }>) => {
  self.onmessage = ({ data }) => {
    inputs.push(data);
    wake();
  };
  start(parts, visit).catch((error) => {
    console.error(error);
    post({ type: "trouble", trouble: "browser" });
  });
};

async function start(parts: Parts, visit: Visit) {
  const packs = download(parts, post);
  const pyodide = await startPython(packs, visit.language);
  const storage = new Storage(pyodide.FS, (failure) => {
    inputs.push({ type: "stored", failure, number: 0 });
    wake();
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
  let isBusy = false;
  const soon = new MessageChannel(); // timers that follow each other are slowed to 4 ms

  soon.port1.onmessage = async () => {
    const taken = inputs;
    inputs = [];
    for (const [index, input] of taken.entries()) {
      if (input.type === "shown") await storage.load();
      if (input.type === "file") taken[index] = { ...input, ...(await storage.receive(input)) };
    }
    isBusy = false;
    const seconds = turn(JSON.stringify(taken));
    handOverDownloads(pyodide);
    storage.storeSoon();
    if (seconds === 0 || inputs.length) wake();
    else if (seconds !== undefined) timer = setTimeout(wake, Math.ceil(seconds * 1000));
  };
  wake = () => {
    clearTimeout(timer);
    if (!isBusy) soon.port2.postMessage(null);
    isBusy = true;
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
