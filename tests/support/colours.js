/** The first colours of core/palette's marks, which are those of minima A to D. */
export const marks = { A: [0xe8, 0x59, 0x0c], B: [0x1f, 0x6f, 0xd6], C: [0xf2, 0xb7, 0x05], D: [0xc9, 0x4f, 0x9b] };

/** Names the marks whose colour covers more than a few of the pixels. `order` locates red, green and blue. */
export function marksIn(pixels, order = [0, 1, 2]) {
  return Object.keys(marks).filter((name) => {
    let count = 0;
    for (let i = 0; i < pixels.length; i += 4) count += marks[name].every((value, k) => Math.abs(pixels[i + order[k]] - value) < 4);
    return count > 30;
  });
}
