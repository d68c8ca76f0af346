import { assertClose } from "../agree.js";
import { papaParse } from "../peers/libraries.js";
import { columnsOf, csvOf } from "../tables.js";

export const title = "Reading CSV of 9 columns";

export { fitOthers as warmUp } from "../tables.js";

// The API has no call that only reads. The nearest is to predict the sum of each row, which also
// shows that every number was read.
function read(name, rows, format, target) {
  const text = () => csvOf(columnsOf(rows), format);
  return {
    name: `${name}, ${rows.toLocaleString("en")} rows`,
    compiles: false,
    downhill(downhill) {
      const data = text();
      return () => downhill.predict({ data, model: "c*(x1 + x2 + x3 + x4 + x5 + x6 + x7 + x8 + y)", params: { c: 1 } });
    },
    peers: {
      "Papa Parse": {
        target,
        async prepare() {
          const papa = await papaParse(), data = text();
          // Rows as arrays are its quickest form.
          return () => Float64Array.from(papa.parse(data, { dynamicTyping: true, skipEmptyLines: true }).data.slice(1), (row) => row.reduce((sum, value) => sum + value));
        },
      },
    },
    check: (ours, theirs) => assertClose(ours.predictions, theirs, 1e-13),
  };
}

const short = (value) => value.toFixed(4);

export const cases = [read("4 decimals", 100_000, short, 1), read("17 digits", 100_000, String, 1), read("4 decimals", 1000, short)];
