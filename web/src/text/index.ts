import { computed } from "@preact/signals";

import { language } from "../state/preferences.ts";
import { en } from "./en.ts";
import { zh } from "./zh.ts";

/** All that the page itself says, in the visitor's language. */
export const text = computed(() => ({ en, zh })[language.value]);
