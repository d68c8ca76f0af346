/** Starts Downhill: in a worker in browsers, and in this thread in Node. */
export function load(options?: LoadOptions): Promise<Downhill>;

export interface LoadOptions {
  /** With `false`, nothing is compiled at run time. Results are the same, but come more slowly. */
  kernels?: boolean;
}

/** Bad input rejects with a {@link DownhillError}, and later calls still work. */
export interface Downhill {
  /** A cost and its exact derivatives at a point. */
  evaluate(options: EvaluateOptions): Promise<Evaluation>;
  /** One descent, with its path and a verdict. */
  minimize(options: MinimizeOptions): Promise<Run>;
  /** The minimum that each cell of a grid descends to. */
  basins(options: BasinsOptions): Promise<Basins>;
  /** A cost at each point of a grid. */
  heights(options: GridOptions): Promise<Heights>;
  /** Learns a model from a table. */
  fit(options: FitOptions): Promise<Fit>;
  /** Applies a fitted model to new inputs. */
  predict(options: PredictOptions): Promise<{ predictions: Float64Array }>;
  /** Makes up a table, as CSV text. */
  generate(options?: GenerateOptions): Promise<{ data: string }>;
  /** Replays a student's result on the lecturer's scene. A wrong, altered or broken result is not `solved`. */
  verify(options: VerifyOptions): Promise<Mark>;
  /** Learns word vectors from a text by skip-gram. */
  word2vec(options?: Word2vecOptions): Promise<Word2vec>;
}

export interface DownhillError extends Error {
  /** The option at fault. */
  option?: string;
  /** The place in a formula, in code points from 0. */
  start?: number;
  end?: number;
  /** The formula with the likely mend made. */
  mended?: string;
}

/** A number for each parameter. */
export type Point = Record<string, number>;

export interface LongCall {
  signal?: AbortSignal | undefined;
  /** Gets the share of the work done, about every 20 ms. */
  onProgress?: ((done: number) => void) | undefined;
}

export type OptimizerName =
  | "gd" | "momentum" | "nesterov" | "adagrad" | "rmsprop" | "adadelta" | "adam" | "adamw"
  | "nadam" | "radam" | "lion" | "newton" | "linesearch";

export type ScheduleName = "constant" | "step" | "exponential" | "1/t" | "cosine" | "warmup";

export interface Method {
  /** A name, or a rule such as `"theta = theta - lr*sign(g)"`. The default is `"gd"`. */
  optimizer?: OptimizerName | (string & {});
  /** Without one, Downhill chooses, and the result says what. */
  learningRate?: number;
  /** A name, or a formula in `lr`, `t` and `steps`. */
  schedule?: ScheduleName | (string & {});
  /** The classic mistake: update the parameters one after the other. */
  oneByOne?: boolean;
  momentum?: number;
  beta1?: number;
  beta2?: number;
  rho?: number;
  epsilon?: number;
  weightDecay?: number;
  decay?: number;
  period?: number;
}

export interface EvaluateOptions extends LongCall {
  cost: string;
  at?: Point;
  hessian?: boolean;
}

export interface Evaluation {
  value: number;
  gradient: Point;
  /** Second derivatives, in the order of `at`. */
  hessian?: number[][];
  /** Present only if a derivative is NaN, and says why. */
  message?: string;
}

export interface MinimizeOptions extends Method, LongCall {
  cost: string;
  /** By default, 0 for each name in the cost. */
  start?: Point;
  /** Runs exactly this many, unless the run breaks down or `tolerance` is given. */
  steps?: number;
  /** How near a minimum counts as converged, as a share of each parameter's size. */
  tolerance?: number;
}

export type Status = "converged" | "unfinished" | "diverged" | "oscillating" | "stalled" | "undefined";

export interface Run {
  status: Status;
  message: string;
  /** The last at which the cost was finite. */
  params: Point;
  /** NaN only if the start is outside the formula's domain. */
  cost: number;
  steps: number;
  /** A row of parameters for every `pathStride`-th step from the start, and for the last. */
  path: Float64Array;
  pathStride: number;
  learningRate: number;
  /** A lower rate that was tried and works, if this one failed. */
  suggestedRate?: number;
}

export interface GridOptions extends LongCall {
  cost: string;
  /** One or two parameters. The first runs along a row; both run upwards. */
  range: Record<string, readonly [number, number]>;
  size?: number;
}

export interface Heights {
  /** Row by row. The outer points lie on the ends of the ranges. */
  values: Float64Array;
  /** Present only if some value is not finite, and says why. */
  message?: string;
}

export interface BasinsOptions extends GridOptions, Method {
  steps?: number;
}

export interface Basins {
  /** The lowest first. `share` is of all cells. */
  minima: { params: Point; cost: number; share: number }[];
  /** For each cell's centre, row by row: an index into `minima`, or -1. */
  labels: Int32Array;
  /** For each cell, the steps taken until the ball came to rest. */
  steps: Uint32Array;
  learningRate: number;
}

/** A file's text or bytes, or named columns in which NaN and null are missing values. */
export type Table = string | ArrayBuffer | ArrayBufferView | Record<string, ArrayLike<number | null>>;

export interface TableOptions extends LongCall {
  data: Table;
  /** Settles whether `1,234` is more than a thousand. It is worked out from the file if left out. */
  decimal?: "point" | "comma";
}

export interface FitOptions extends TableOptions, Method {
  /** A name, or a position from 0. By default, the last numeric column. */
  target?: string | number;
  /** By default, the other numeric columns, less any row index. */
  features?: readonly (string | number)[];
  /** A name, or a formula over column names, whose other names are parameters. */
  model?: "linear" | "polynomial" | "logistic" | "network" | (string & {});
  /** The highest power of each feature. */
  degree?: number;
  /** A name, or a formula in `yhat` and `y`. It is averaged over the batch. */
  loss?: "half-mse" | "squared" | "absolute" | "huber" | "log" | (string & {});
  /** Adds this times the sum of the weights' sizes. */
  l1?: number;
  /** Adds this times half the sum of the weights' squares. */
  l2?: number;
  /** By default, only if no `learningRate` is given. Results are in the user's units either way. */
  scale?: boolean;
  /** Values for some or all parameters, or a way to draw them. */
  start?: Point | "zero" | "uniform" | "normal" | "search";
  /** By default, all the training rows. */
  batchSize?: number;
  sampling?: "shuffle" | "replacement" | "ordered";
  /** For the split, the start and the batches. The default is 0. */
  seed?: number;
  /** Either of these runs exactly that many, unless the run breaks down, stops early or is given a `tolerance`. */
  steps?: number;
  epochs?: number;
  tolerance?: number;
  /** The shares of the rows to hold out. */
  validation?: number;
  test?: number;
  /** Stops after this many epochs without a new lowest validation loss, and goes back to the lowest. */
  patience?: number;
  /** New inputs, for `predictions`. */
  predict?: Table;
  log?: boolean;
  curves?: boolean;
  /** Whether to work out the least-squares answer too. By default, only if there is no `learningRate`. */
  exact?: boolean;
}

export interface Fit extends Run {
  /** The rows used, those held out included, and the rows dropped for a missing cell. */
  rows: number;
  dropped: number;
  /** What was read and left out, a line for each point. */
  summary: string;
  target: string;
  features: string[];
  /** The model as a formula, which `predict` takes. */
  model: string;
  optimizer: string;
  scaled: boolean;
  epochs: number;
  /** The least-squares answer, if the model is linear in its parameters and the loss is a squared error. */
  exact?: { params: Point; cost: number; unique: boolean };
  /** The mean loss on the held-out rows, without any penalty. */
  validationLoss?: number;
  testLoss?: number;
  /** One for each row of `predict`; NaN where an input is missing. */
  predictions?: Float64Array;
  /** Up to 1,000 steps. `loss` is on the step's batch, before its update. */
  log?: { step: number; epoch: number; batch: number; loss: number; seconds: number }[];
  /** The mean loss after up to 200 steps, from 0. */
  curves?: { step: number; training: number; validation?: number }[];
}

export interface PredictOptions extends TableOptions {
  /** The `model` and `params` of a fit, or any other formula over the columns. */
  model: string;
  params: Point;
}

export interface GenerateOptions extends LongCall {
  /** A name, or a formula for y. Each name in it becomes a column, drawn evenly from -3 to 3. */
  shape?: "line" | "curve" | "wave" | "plane" | "classes" | "ring" | (string & {});
  rows?: number;
  /** The standard deviation of what is added to y. If y is only ever 0 or 1, it is added to the inputs. */
  noise?: number;
  /** The share of the rows whose y is far off, or in the wrong class. */
  outliers?: number;
  seed?: number;
}

/** Each is a file's text, or the object that the text stands for. */
export interface VerifyOptions extends LongCall {
  scene: string | object;
  result: string | object;
}

export interface Mark {
  /** Whatever the student typed: show it as text. */
  name: string;
  solved: boolean;
  message: string;
}

export interface Word2vecSettings {
  /** The default is 16. */
  dimensions?: number;
  /** The words on each side that are a word's context. The default is 3. */
  window?: number;
  /** For each pair. The default is 5. */
  negatives?: number;
  /** Full softmax in place of negative sampling, for up to 2,000 words. */
  softmax?: boolean;
  /** Rarer words are left out. By default 1, or 5 for a text of over 500 kB. */
  minCount?: number;
  /** Words that are a larger share of the text than about this, such as 0.001, are thinned. By default none is. */
  subsample?: number;
  /** By default from 100 for a small text down to 5 for a large one. */
  epochs?: number;
  /** By default 0.1, or 0.025 for a text of over 500 kB. */
  learningRate?: number;
  /** A name, or a formula in `lr`, the epoch `t` and the number of epochs `steps`. */
  schedule?: "linear" | "constant" | "step" | "exponential" | "1/t" | "cosine" | "warmup" | (string & {});
  seed?: number;
}

export interface Word2vecOptions extends Word2vecSettings, LongCall {
  /** Text, or a text file's bytes. By default, the built-in corpus. */
  text?: string | ArrayBuffer | ArrayBufferView;
  /** Words whose nearest neighbours are wanted. */
  neighbours?: readonly string[];
  /** In each, the first word is to the second as the third is to what? */
  analogies?: readonly (readonly [string, string, string])[];
  pmi?: boolean;
  /** Asks for `file`. */
  export?: boolean;
}

export interface Neighbour {
  word: string;
  cosine: number;
}

export interface Word2vec {
  message: string;
  /** The commonest first. */
  words: string[];
  counts: number[];
  dimensions: number;
  /** A row of `dimensions` numbers for each word. */
  vectors: Float64Array;
  contextVectors: Float64Array;
  /** The mean loss of a pair in each epoch, each taken just before its update. A long text's is that of a sample. */
  losses: number[];
  /** The tokens used, those dropped by `minCount`, and the updates in all epochs. */
  tokens: number;
  dropped: number;
  pairs: number;
  /** As given or chosen. */
  settings: Word2vecSettings;
  /** The best ten for each that was asked for. */
  neighbours?: Neighbour[][];
  analogies?: Neighbour[][];
  /** For well-observed pairs, what counting predicts for the dot product, and what was learned. */
  pmi?: { correlation: number; pairs: { word: string; context: string; count: number; predicted: number; learned: number }[] };
  /** The word vectors in word2vec's text format. */
  file?: string;
}
