import type * as Api from "./api";
import { Connection, inWorker, type Transport } from "./connection";
import { createEngine } from "./engine";
import { join, layOut } from "./tables";

const inThisThread: Transport = (answer) => ({ send: createEngine(answer), close() {} });

export const load: typeof Api.load = async ({ kernels = true, ...unknown } = {}) => {
  for (const name of Object.keys(unknown)) throw new Error(`There is no option ${name}. The only one is kernels.`);
  const hasWorkers = typeof Worker !== "undefined";
  const connection = new Connection(hasWorkers ? inWorker : inThisThread, new URL("./api.wasm", import.meta.url), kernels);
  await connection.open();

  const method =
    <Result>(name: string, ...tables: string[]) =>
    async (request: Api.LongCall = {}): Promise<Result> => {
      if (typeof request !== "object" || request === null) return connection.call(name, request);
      const { signal, onProgress, ...options } = request;
      if (tables.length === 0) return connection.call(name, options, { signal, onProgress });
      const isText = tables.includes("text");
      const { places, parts } = layOut(options, tables, isText);
      await connection.call(isText ? "admitText" : "admit", places);
      return connection.call(name, { ...options, ...places }, { signal, onProgress }, parts.length > 0 ? join(parts, hasWorkers) : undefined);
    };
  return {
    evaluate: method("evaluate"),
    minimize: method("minimize"),
    basins: method("basins"),
    heights: method("heights"),
    fit: method("fit", "data", "predict"),
    predict: method("predict", "data"),
    generate: method("generate"),
    verify: method("verify"),
    word2vec: method("word2vec", "text"),
  };
};
