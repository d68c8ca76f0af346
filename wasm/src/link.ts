// A link's fragment is `scene=` and then a scene's JSON, compressed with zlib and written in base64url.

import { say, Trouble } from "./words";

const prefix = "scene=";

/** The most JSON that a link holds. */
export const mostLinkBytes = 1_000_000;

/** Why a link could not be opened. */
export class LinkError extends Trouble {
  readonly reason: "damaged" | "huge";

  constructor(reason: "damaged" | "huge") {
    super(reason === "huge"
      ? say("This link unpacks to more than the limit of 1 MB. Ask for the scene as a file.")
      : say("This link is damaged or was cut short. Copy all of it, or ask for it again."));
    this.reason = reason;
  }
}

export const base64Of = (bytes: Uint8Array) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));

/** Packs a scene's JSON into a fragment, without its `#`. */
export async function toFragment(json: BlobPart): Promise<string> {
  const packed = await new Response(new Blob([json]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  return prefix + base64Of(new Uint8Array(packed)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Unpacks a fragment, with or without its `#`, into a scene's JSON. Gives undefined if it holds no scene. */
export async function fromFragment(fragment: string): Promise<string | undefined> {
  const text = fragment.replace(/^#/, "");
  if (!text.startsWith(prefix)) return undefined;
  try {
    const packed = atob(text.slice(prefix.length).replaceAll("-", "+").replaceAll("_", "/"));
    return await textOf(inPieces(packed).pipeThrough(new DecompressionStream("deflate")));
  } catch (error) {
    throw error instanceof LinkError ? error : new LinkError("damaged");
  }
}

/** A piece is unpacked whole, and can grow a thousandfold. */
function inPieces(packed: string): ReadableStream<BufferSource> {
  let at = 0;
  return new ReadableStream({
    pull(stream) {
      if (at >= packed.length) stream.close();
      else stream.enqueue(Uint8Array.from(packed.slice(at, (at += 1024)), (character) => character.charCodeAt(0)));
    },
  });
}

async function textOf(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const pieces: BlobPart[] = [];
  let size = 0;
  await stream.pipeTo(new WritableStream({
    write(piece) {
      if ((size += piece.length) > mostLinkBytes) throw new LinkError("huge");
      pieces.push(piece);
    },
  }));
  return new Blob(pieces).text();
}
