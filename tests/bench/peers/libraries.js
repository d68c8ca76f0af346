// Each library is loaded when it is first needed, and only in the browser.
const folder = new URL("../node_modules/", import.meta.url).href;

const once = (make) => {
  let made;
  return () => (made ??= make());
};

const script = (path) =>
  new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement("script"), { src: folder + path });
    element.addEventListener("load", resolve);
    element.addEventListener("error", () => reject(new Error(`${path} is missing. Run npm ci --prefix tests/bench.`)));
    document.head.append(element);
  });

export const mathjs = once(() => script("mathjs/lib/browser/math.js").then(() => globalThis.math));

export const papaParse = once(() => script("papaparse/papaparse.min.js").then(() => globalThis.Papa));

export const jaxjs = once(async () => {
  const jax = await import(`${folder}@jax-js/jax/dist/index.js`);
  await jax.init("wasm");
  jax.defaultDevice("wasm");
  return jax;
});

export const tensorflow = once(async () => {
  await script("@tensorflow/tfjs/dist/tf.es2017.min.js");
  await script("@tensorflow/tfjs-backend-wasm/dist/tf-backend-wasm.es2017.min.js");
  const { tf } = globalThis;
  tf.enableProdMode();
  tf.wasm.setWasmPaths(`${folder}@tensorflow/tfjs-backend-wasm/dist/`);
  if (!(await tf.setBackend("wasm"))) throw new Error("TensorFlow.js could not start its wasm back end.");
  return tf;
});
