// How the peers turn where balls ended into a basin map, by Downhill's own test: a ball has reached
// a minimum if it is within 0.5% of the view of it, and its last step was no longer than that.
import { range } from "../surfaces.js";
import { gradientOf, javascriptOf } from "./step.js";

const [low, high] = range.x;
const radius = 0.005 * (high - low);

/** The centre of a cell. The view is square. */
export const centre = (i, size) => low + ((i + 0.5) / size) * (high - low);

/** Returns a function that makes an empty map, whose `label` takes a stretch of balls. */
export async function labeller(surface) {
  const { code, results } = await javascriptOf(await gradientOf(surface));
  const slope = new Function("x", "y", `${code} return [${results.gx}, ${results.gy}];`);

  /** Newton's method, which gives up once it leaves the ball's surroundings. */
  function minimumNear(fromX, fromY) {
    const h = 1e-6;
    let x = fromX, y = fromY;
    for (let i = 0; i < 8; i++) {
      const g = slope(x, y), right = slope(x + h, y), above = slope(x, y + h);
      const xx = (right[0] - g[0]) / h, xy = (right[1] - g[1]) / h, yy = (above[1] - g[1]) / h, determinant = xx * yy - xy * xy;
      x -= (yy * g[0] - xy * g[1]) / determinant;
      y -= (xx * g[1] - xy * g[0]) / determinant;
      if (!(xx > 0 && determinant > 0 && Math.abs(x - fromX) <= radius && Math.abs(y - fromY) <= radius)) return undefined;
    }
    return { x, y };
  }

  return (size) => {
    const map = { minima: [], labels: new Int32Array(size * size) }, { minima, labels } = map;
    function label(offset, xs, ys, oldXs, oldYs) {
      for (let i = 0; i < xs.length; i++) {
        const x = xs[i], y = ys[i];
        let k = -1;
        if (Math.abs(x - oldXs[i]) <= radius && Math.abs(y - oldYs[i]) <= radius) {
          k = minima.length - 1;
          while (k >= 0 && !(Math.abs(x - minima[k].x) <= radius && Math.abs(y - minima[k].y) <= radius)) k--;
          const found = k < 0 && minimumNear(x, y);
          if (found) k = minima.push(found) - 1;
        }
        labels[offset + i] = k;
      }
    }
    return { map, label };
  };
}
