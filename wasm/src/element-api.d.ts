// The types of element.js. See docs/embedding.md.

/** The state of a lab. Its JSON Schema gives every field. */
export interface Scene {
  version?: number;
  surface?: string;
  cost?: string;
  data?: { table?: string; example?: string; [field: string]: unknown };
  word2vec?: { text?: string; [field: string]: unknown };
  range?: Record<string, [number, number]>;
  methods?: { optimizer?: string; learningRate?: number; schedule?: string; settings?: Record<string, number> }[];
  starts?: Record<string, number>[];
  steps?: number;
  show?: Record<string, boolean>;
  controls?: { only?: string[]; hide?: string[]; lock?: string[] };
  [field: string]: unknown;
}

/** How a ball's run ended. */
export interface Outcome {
  status: "converged" | "unfinished" | "diverged" | "oscillating" | "stalled" | "undefined";
  message: string;
  params: Record<string, number>;
  cost: number;
  steps: number;
  learningRate: number;
  suggestedRate?: number;
}

export interface Run extends Outcome {
  /** A row of parameters for each step, the start first. */
  path: Float64Array;
}

export interface DownhillLab extends HTMLElement {
  /** Resolves once the latest scene is shown, and rejects if it is refused. Reading it loads a lab that is out of sight. */
  readonly ready: Promise<void>;
  /** A copy of the state, or undefined until there is one. */
  get scene(): Scene | undefined;
  set scene(scene: Scene | string | undefined);
  drop(start: Record<string, number>): Promise<Run>;
}

declare global {
  interface HTMLElementTagNameMap {
    "downhill-lab": DownhillLab;
  }
  interface HTMLElementEventMap {
    settle: CustomEvent<Outcome>;
    solve: CustomEvent<Record<string, unknown>>;
  }
}
