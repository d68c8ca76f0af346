// What core/control and wasm/session send. Go leaves out zero values.

export interface Control {
  id: string;
  kind: "group" | "row" | "panel" | "note" | "status" | "math" | "table" | "progress" | "button" | "toggle"
    | "select" | "text" | "number" | "slider" | "file" | "figure" | "landscape";
  label?: string;
  text?: string;
  spoken?: string;
  value?: string;
  number?: number;
  least?: number;
  most?: number;
  step?: number;
  on?: boolean;
  disabled?: boolean;
  icon?: string;
  colour?: string;
  options?: { value: string; label: string }[];
  limit?: { number: number; label: string };
  mistake?: Mistake;
  cursor?: Cursor;
  grips?: number[];
  math?: string[];
  cells?: string[][];
  children?: Control[];
}

export interface Cursor {
  stops?: number[];
  reading: string;
  keys: string;
}

export interface Mistake {
  message: string;
  before?: string;
  at?: string;
  after?: string;
  mended?: string;
}

export interface Input {
  id: string;
  value?: string;
  number?: number;
  on?: boolean;
  phase?: "press" | "move" | "lift" | "leave" | "resize";
  keyed?: boolean;
  x?: number;
  y?: number;
}

export interface FigureUpdate {
  width: number;
  height: number;
  /** SVG, or empty where a layer is unchanged. */
  layers: string[];
  raster?: { box: [number, number, number, number]; columns: number; rows: number; crisp: boolean };
}

/** See lab.Effect. */
export interface Effect {
  kind: string;
  text?: string;
  detail?: unknown;
}

export interface View {
  controls: Control;
  figures: Record<string, FigureUpdate>;
  /** Without its table, which comes as `table` when it is new. */
  scene?: { data?: object };
  /** See Lab.Notes. They come when they change. */
  notes?: string;
  hasTable: boolean;
  table?: Uint8Array;
  settled?: object[];
  landscape: boolean;
  effects?: Effect[];
  playing: boolean;
  busy: boolean;
  picture?: Uint8Array;
  [bytes: `${"raster" | "effect"}:${string}`]: Uint8Array<ArrayBuffer> | undefined;
}
