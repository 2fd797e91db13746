/**
 * Shared links. The part after `#` is `v1.` and then a JSON object of fields, compressed as zlib does and
 * written in base64url. zlib has a checksum, so a link that is cut or changed is never misread.
 */

import * as v from "valibot";

import { SAMPLE_INPUTS } from "./examples.ts";
import { Fields, lookUp } from "./fields.ts";

const VERSION = 1;
/** Browsers take longer addresses, but mail and chat programs do not. */
const LONGEST_LINK = 60_000;
/** A short link could unpack to any size, so unpacking stops here. */
const MOST_BYTES = 1 << 20;

const GAME = ["rules", "params", "misere", "trustsConjectures"] as const;
const SCOPE = ["unknowns", "lawParts", "lawCondition"] as const;
const TABLE = ["ranges", "tableParts", "tableCondition", "display", "wrap", "cell"] as const;

/** A link holds the question that is on the screen, and nothing that was typed elsewhere. */
const SHARED: Record<Fields["view"], readonly (keyof Fields)[]> = {
  solve: [...GAME, "outcomesOnly", "showsGenus", "position"],
  table: [...GAME, "outcomesOnly", "showsGenus", ...TABLE],
  law: [...GAME, "outcomesOnly", ...SCOPE, "codeLanguage"],
  guess: [...GAME, ...SCOPE, "guessOf", "guess"],
  play: [...GAME, "start", "first", "moves"],
  contest: ["problem", "inputs", "step"],
  exercise: ["choices"],
};

const Linked = v.required(v.partial(Fields), ["view"]);

export type LinkFault = "damaged" | "newer";

/** The end of the link to the question on the screen, from its `#` on, unless that is too long. */
export async function writeLink(all: Fields): Promise<string | undefined> {
  const input = lookUp(all.inputs, all.problem) ?? SAMPLE_INPUTS[all.problem];
  const fields: Fields = { ...all, inputs: [[all.problem, input]] };
  const shared = Object.fromEntries(SHARED[all.view].map((name) => [name, fields[name]]));
  const json = new Blob([JSON.stringify({ view: all.view, ...shared })]);
  if (json.size > MOST_BYTES) {
    return undefined;
  }
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const link = `#v${VERSION}.${toBase64Url(new Uint8Array(await packed.arrayBuffer()))}`;
  return link.length <= LONGEST_LINK ? link : undefined;
}

/** Reads the end of a link. A full stop or a bracket that a sentence has put after it is passed over. */
export async function readLink(hash: string): Promise<Partial<Fields> | LinkFault> {
  const [, version, data = ""] = /^#v(\d+)\.([\w-]*)/.exec(hash) ?? [];
  if (Number(version) !== VERSION) {
    return Number(version) > VERSION ? "newer" : "damaged";
  }
  try {
    const packed = new Blob([fromBase64Url(data)]).stream();
    const json = packed.pipeThrough(new DecompressionStream("deflate")).pipeThrough(sizeLimit());
    const object = v.parse(v.record(v.string(), v.unknown()), await new Response(json).json());
    // A field that a later release has added may change the question, so it is not passed over.
    const isKnown = (name: string): boolean => Object.hasOwn(Fields.entries, name);
    return Object.keys(object).every(isKnown) ? v.parse(Linked, object) : "newer";
  } catch {
    return "damaged";
  }
}

function sizeLimit(): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller): void {
      size += chunk.length;
      if (size > MOST_BYTES) {
        throw new RangeError("the link unpacks to too much");
      }
      controller.enqueue(chunk);
    },
  });
}

function toBase64Url(bytes: Uint8Array): string {
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64Url(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(binary, (letter) => letter.charCodeAt(0));
}
