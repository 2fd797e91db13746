import type { VNode } from "preact";
import { useRef } from "preact/hooks";

import type { Fields } from "../state/fields.ts";
import { language, prefer, theme } from "../state/preferences.ts";
import { choose, fields } from "../state/workspace.ts";
import { text } from "../text/index.ts";
import { Share } from "./Share.tsx";

export function Header(): VNode {
  const t = text.value;
  const { view } = fields.value;
  const section = view === "contest" || view === "exercise" ? view : "playground";
  const lastGameView = useRef<Fields["view"]>("solve");
  if (section === "playground") {
    lastGameView.current = view;
  }
  const otherLanguage = language.value === "en" ? "zh" : "en";
  const otherTheme = theme.value === "light" ? "dark" : "light";

  return (
    <header class="header">
      <div class="brand">
        <img src="./icon.svg" alt="" width="28" height="28" />
        <h1>sprague</h1>
        <p>{t.tagline}</p>
      </div>
      <nav aria-label={t.sectionsLabel}>
        {(["playground", "contest", "exercise"] as const).map((each) => (
          <button
            key={each}
            type="button"
            aria-current={each === section ? "page" : undefined}
            onClick={() => choose({ view: each === "playground" ? lastGameView.current : each })}
          >
            {t.sections[each]}
          </button>
        ))}
      </nav>
      <div class="tools">
        <Share />
        <button
          type="button"
          lang={otherLanguage}
          onClick={() => prefer({ language: otherLanguage })}
        >
          {otherLanguage === "en" ? "English" : "中文"}
        </button>
        <button
          type="button"
          aria-label={t.themes[otherTheme]}
          title={t.themes[otherTheme]}
          onClick={() => prefer({ theme: otherTheme })}
        >
          <span class="theme-icon" />
        </button>
      </div>
    </header>
  );
}
