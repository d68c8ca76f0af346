// The lab's first surface, on the grid that the lab draws, with ten markers.
const cost = (x, y) => Math.cos(x + Math.sin(y) / 2) + Math.cos(y) - Math.sin(x / 2 - y) / 3 + (x * x + y * y) / 20;
const axis = Array.from({ length: 161 }, (_, i) => -4.5 + (9 * i) / 160);
const surface = { type: "surface", x: axis, y: axis, z: axis.map((y) => axis.map((x) => cost(x, y))), showscale: false, contours: { z: { show: true } } };

function markers(seconds) {
  const angles = Array.from({ length: 10 }, (_, i) => 0.6 * i + seconds);
  const [x, y] = [angles.map((a) => 3 * Math.cos(a)), angles.map((a) => 3 * Math.sin(a))];
  return { x, y, z: x.map((value, i) => cost(value, y[i])) };
}

const nextFrame = () => new Promise(requestAnimationFrame);

await globalThis.Plotly.newPlot("plot", [surface, { type: "scatter3d", mode: "markers", ...markers(0) }], { margin: { l: 0, r: 0, t: 0, b: 0 } });
await nextFrame();
await nextFrame();
globalThis.firstFrame = performance.now();

globalThis.framesIn = async (milliseconds) => {
  const began = performance.now();
  let frames = 0;
  for (; performance.now() - began < milliseconds; frames++) {
    const { x, y, z } = markers(performance.now() / 1000);
    await globalThis.Plotly.restyle("plot", { x: [x], y: [y], z: [z] }, [1]);
    await nextFrame();
  }
  return (performance.now() - began) / frames;
};
