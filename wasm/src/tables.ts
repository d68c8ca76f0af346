/** Tables travel beside a call's options, as one run of bytes. Each is replaced by its place in it. */
interface Place {
  offset: number;
  length: number;
  columns?: string[];
}

const bytesOf = (view: ArrayBufferView) => new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

function refuse(option: string, problem: string): never {
  throw Object.assign(new Error(`${option}: ${problem}`), { option });
}

function numbersOf(option: string, name: string, column: unknown): Float64Array {
  if (column instanceof Float64Array) return column;
  if (!Array.isArray(column) && !(ArrayBuffer.isView(column) && "length" in column)) {
    refuse(option, `Column "${name}" must be an array of numbers.`);
  }
  return Float64Array.from(column as ArrayLike<unknown>, (value, row) => {
    if (value === null || value === undefined) return NaN;
    return ["number", "bigint", "boolean"].includes(typeof value)
      ? Number(value)
      : refuse(option, `Row ${row + 1} of column "${name}" is not a number.`);
  });
}

function partsOf(option: string, table: unknown, isText: boolean): { parts: Uint8Array[]; columns?: string[] } {
  if (typeof table === "string") return { parts: [new TextEncoder().encode(table)] };
  if (ArrayBuffer.isView(table)) return { parts: [bytesOf(table)] };
  const kind = Object.prototype.toString.call(table);
  if (kind === "[object ArrayBuffer]") return { parts: [new Uint8Array(table as ArrayBuffer)] };
  if (isText) refuse(option, "It must be text, or a text file's bytes.");
  if (kind !== "[object Object]") {
    refuse(option, "It must be a table's text or bytes, or an object with an array of numbers for each column.");
  }
  const columns = Object.keys(table as object);
  const values = Object.entries(table as object).map(([name, column]) => numbersOf(option, name, column));
  values.forEach(({ length }, i) => {
    if (length === values[0]?.length) return;
    refuse(option, `Columns "${columns[0]}" and "${columns[i]}" differ in length. Give every column the same number of values.`);
  });
  return { parts: values.map(bytesOf), columns };
}

/** Lays out the tables, or texts, among the options. Nothing is copied. */
export function layOut(options: Record<string, unknown>, names: string[], isText = false): { places: Record<string, Place>; parts: Uint8Array[] } {
  const places: Record<string, Place> = {};
  const all: Uint8Array[] = [];
  let offset = 0;
  for (const name of names.filter((option) => options[option] !== undefined)) {
    const { parts, ...columns } = partsOf(name, options[name], isText);
    const padding = new Uint8Array(-offset & 7); // numbers are read where they lie
    const length = parts.reduce((sum, part) => sum + part.length, 0);
    places[name] = { offset: offset + padding.length, length, ...columns };
    all.push(padding, ...parts);
    offset += padding.length + length;
  }
  return { places, parts: all };
}

export function join(parts: Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    whole.set(part, offset);
    offset += part.length;
  }
  return whole;
}
