import type { VNode } from "preact";

import { MEMORY_LIMITS, TIME_LIMITS, prefer, preferences } from "../state/preferences.ts";
import { text } from "../text/index.ts";
import { Select } from "./controls.tsx";

/** How much time and memory one question may have. */
export function Limits(): VNode {
  const t = text.value;
  return (
    <div class="limits">
      <Select
        label={t.timeLimit}
        options={TIME_LIMITS}
        value={preferences.value.seconds}
        nameOf={(seconds) => (seconds === "usual" ? t.usualTime : t.seconds(seconds))}
        onChange={(seconds) => prefer({ seconds })}
      />
      <Select
        label={t.memoryLimit}
        options={MEMORY_LIMITS}
        value={preferences.value.mebibytes}
        nameOf={(mebibytes) => `${mebibytes} MiB`}
        onChange={(mebibytes) => prefer({ mebibytes })}
      />
    </div>
  );
}
