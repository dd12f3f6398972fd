// The messages between the page and its Python. ../worker/ writes and reads the other side.

export type Pixel = [number, number];
export type Point = [number, number, number];
export type Size = { width: number; height: number; pixelRatio: number };
export type Parts = Record<string, { url: string; size: number }>;
export type Trouble = "download" | "browser" | "graphics" | "lost" | "stopped";

/** What Python is told as it starts. */
export interface Visit {
  address: string;
  fragment: string;
  language: string;
  size: Size;
  /** The link has been opened in this tab before, so the saved board is the later one. */
  isReload: boolean;
  isFramed: boolean;
  isStill: boolean;
  byTouch: boolean;
}

export interface Touch {
  type: "touch";
  finger: number;
  act: "hover" | "press" | "move" | "lift";
  pixel: Pixel;
  button: "main" | "orbit" | "pan";
  shifted: boolean;
}

export type Input =
  | Touch
  | { type: "wheel"; notches: number; pixel: Pixel }
  | { type: "cancel" | "leave" | "hidden" | "shown" | "loaded" | "refused shader" }
  | { type: "key"; key: string; inView: boolean; isRepeat: boolean }
  | { type: "use"; path: string; act: "press" | "change" | "enter"; value?: unknown }
  | { type: "answer" | "paste"; text: string }
  | { type: "reply"; status: number; text: string }
  | { type: "drop"; path: string }
  | { type: "file"; name: string; data: Blob; isDropped: boolean }
  | { type: "link"; fragment: string }
  | { type: "presenting"; isOn: boolean }
  | { type: "drawn"; seconds: number }
  | { type: "covered"; boxes: number[][] }
  | { type: "stored"; failure: "" | "refused" | "full" }
  | ({ type: "resize" } & Size);

/** Returns the input's number. */
export type Send = (input: Input) => number;

export interface NumberArray {
  values: Float32Array<ArrayBuffer> | Uint32Array | Uint8Array;
  shape: number[];
}

export interface Part {
  name: string;
  program: number;
  sources: [string, string] | null;
  culls: "" | "front" | "back";
  uniforms: Record<string, number | number[]>;
  textures: Record<string, { texels: NumberArray; isSmooth: boolean }>;
  geometry: {
    triangles: NumberArray;
    points: Record<string, NumberArray>;
    instances: Record<string, NumberArray>;
  } | null;
}

export interface Pose {
  target: Point;
  distance: number;
  azimuth: number;
  elevation: number;
}

export interface Camera extends Pose {
  lowest: number;
  reach: number;
  viewAngle: number;
  degreesPerPixel: number;
  zoomPerNotch: number;
  slack: { mouse: number; finger: number };
  dragTurns: boolean;
}

export interface Label {
  at: Point;
  text: string;
  colour: string;
  detail: string;
  offset: Pixel | null;
  style: string;
}

export interface Picture {
  type: "picture";
  /** The number of the last input that this picture shows. */
  handled: number;
  scale: number;
  isFine: boolean;
  sky: string;
  parts: Part[];
  camera: Camera;
  labels: Label[];
  legend: { colours: string[]; text: string }[];
  legendRows: number;
  letterSizes: Record<string, number>;
}

export interface Item {
  text: string;
  icon: string;
  colour: string | null;
  tip: string;
  is_heading: boolean;
}

/** The records of life3d/app/controls.py. */
export type Control = {
  path: string;
  label: string;
  id: string;
  tip: string;
  why_disabled: string | null;
} & (
  | { type: "Row" | "Column"; children: Control[] }
  | { type: "Text"; style: string; colour: string; wraps: boolean }
  | { type: "Button"; icon: string; style: string; checked: boolean | null; face: string }
  | { type: "CheckBox"; checked: boolean }
  | { type: "Menu"; options: string[]; chosen: number | null }
  | { type: "Slider"; value: number; most: number; reading: string }
  | { type: "Number"; value: number; span: [number, number]; step: number }
  | { type: "Field"; text: string; button: string; enters_on_leaving: boolean; is_live: boolean }
  | { type: "Notes"; text: string; lines: number }
  | { type: "Listing"; items: Item[]; marked: number | null }
  | { type: "Picture"; thumbnail: string; size: number }
  | { type: "ProgressBar"; share: number; words: string }
  | { type: "Chart"; subject: string }
  | { type: "Space" }
);

export interface Card {
  id: string;
  place: string;
  controls: Control[];
  buttons: Control[];
  is_error: boolean;
  is_fleeting: boolean;
  is_faded: boolean;
  angle: number;
}

export interface Setting {
  title: string;
  language: string;
  colours: Record<string, string>;
  isPale: boolean;
  isLarge: boolean;
  isStill: boolean;
  isPresenting: boolean;
  isUnsaved: boolean;
  isPlacing: boolean;
  page: string;
  exercise: string;
  words: { picture: string; handle: string };
}

export interface Regions {
  transport: Control[];
  page: Control[];
  tabs: Control[];
  cards: Card[];
  captions: { place: string; lines: string[]; opacity: number }[];
  counts?: { generation: string; population: string };
  setting?: Setting;
}

export type Request =
  | { type: "sound"; samples: NumberArray; rate: number }
  | { type: "copy"; text: string; advice: string }
  | { type: "paste"; question: string }
  | { type: "ask"; question: string; usual: string }
  | { type: "help"; title: string; rows: [string, string][]; close: string }
  | { type: "download"; name: string; data: Uint8Array<ArrayBuffer> }
  | { type: "plot"; name: string; svg: string }
  | { type: "choose file" | "reload" }
  | { type: "entered"; label: string };

export type Output =
  | Picture
  | Request
  | { type: "panel"; regions: Partial<Regions> }
  | { type: "start"; keys: string[]; mostBytes: number }
  | { type: "progress"; share: number }
  | { type: "saved" }
  | { type: "fetch"; path: string; body: string }
  | { type: "trouble"; trouble: Trouble };
