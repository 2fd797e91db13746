/** The visitor's own settings. They stay in this browser, and no link carries them. */

import { computed, signal } from "@preact/signals";
import * as v from "valibot";

import type { Limits } from "../library/protocol.ts";
import { prefersDark } from "./screen.ts";
import { readStored, store } from "./storage.ts";

export const TIME_LIMITS = ["usual", 3, 10, 60, 600] as const;
export const MEMORY_LIMITS = [64, 512, 2048] as const;

const KEY = "sprague.preferences.1";

const Preferences = v.object({
  language: v.optional(v.picklist(["en", "zh"])),
  theme: v.optional(v.picklist(["light", "dark"])),
  seconds: v.optional(v.picklist(TIME_LIMITS), "usual"),
  mebibytes: v.optional(v.picklist(MEMORY_LIMITS), 512),
});
type Preferences = v.InferOutput<typeof Preferences>;

export const preferences = signal(
  readStored("localStorage", KEY, Preferences) ?? v.parse(Preferences, {}),
);

export function prefer(changes: Partial<Preferences>): void {
  preferences.value = { ...preferences.value, ...changes };
  store("localStorage", KEY, preferences.value);
}

export const theme = computed(
  () => preferences.value.theme ?? (prefersDark.value ? "dark" : "light"),
);

export const language = computed(
  () => preferences.value.language ?? (navigator.language.startsWith("zh") ? "zh" : "en"),
);

const seconds = computed(() => preferences.value.seconds);
const mebibytes = computed(() => preferences.value.mebibytes);
/** This stays the same object until a limit changes, so a new theme asks no question again. */
export const limits = computed<Limits>(() => ({
  seconds: seconds.value,
  mebibytes: mebibytes.value,
}));
