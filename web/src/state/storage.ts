/** The browser's storage, which may be full, forbidden, or hold anything. */

import * as v from "valibot";

type Area = "localStorage" | "sessionStorage";

export function readStored<Schema extends v.GenericSchema>(
  area: Area,
  key: string,
  schema: Schema,
): v.InferOutput<Schema> | undefined {
  try {
    return v.parse(schema, JSON.parse(window[area].getItem(key) ?? "null"));
  } catch {
    return undefined;
  }
}

/** Says whether the value was stored. */
export function store(area: Area, key: string, value: unknown): boolean {
  try {
    window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}
