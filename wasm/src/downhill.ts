import type * as Api from "./api";
import { Connection, inWorker, type Transport } from "./connection";
import { createEngine } from "./engine";
import { join, layOut } from "./tables";

/** The build fills it in. A larger table is refused, and need not be copied first. */
declare const MOST_TABLE_BYTES: number;

const inThisThread: Transport = (answer) => ({ send: createEngine(answer), close() {} });

export const load: typeof Api.load = async ({ kernels = true, ...unknown } = {}) => {
  for (const name of Object.keys(unknown)) throw new Error(`There is no option ${name}. The only one is kernels.`);
  const connection = new Connection(typeof Worker === "undefined" ? inThisThread : inWorker, new URL("./api.wasm", import.meta.url), kernels);
  await connection.open();

  const method =
    <Result>(name: string, ...tables: string[]) =>
    async (request: Api.LongCall = {}): Promise<Result> => {
      if (typeof request !== "object" || request === null) return connection.call(name, request);
      const { signal, onProgress, ...options } = request;
      if (tables.length === 0) return connection.call(name, options, { signal, onProgress });
      const isText = tables.includes("text");
      const { places, parts } = layOut(options, tables, isText);
      // Both are copied at once, since the caller may reuse its arrays before the call's turn comes.
      const asked: unknown = JSON.parse(JSON.stringify({ ...options, ...places }));
      const bytes = parts.length > 0 && Object.values(places).every(({ length }) => length <= MOST_TABLE_BYTES) ? join(parts) : undefined;
      await connection.call(isText ? "admitText" : "admit", places);
      return connection.call(name, asked, { signal, onProgress }, bytes);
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
