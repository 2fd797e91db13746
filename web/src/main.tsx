/** Starts the page, once the library has arrived. */

import { effect } from "@preact/signals";
import { render } from "preact";

import { App } from "./App.tsx";
import { reader } from "./library/client.ts";
import { keepReading, reference } from "./state/game.ts";
import { restoreAndKeep } from "./state/persistence.ts";
import { language, limits, theme } from "./state/preferences.ts";
import { text } from "./text/index.ts";

async function start(page: HTMLElement): Promise<void> {
  const loaded = await reader.ask("reference", undefined, { limits: limits.value });
  if (loaded.failure) {
    page.replaceChildren();
    render(
      <div class="card bad loading" role="alert">
        <p class="card-title">{text.value.cannotStart}</p>
        <p lang="en">{loaded.failure.message}</p>
      </div>,
      page,
    );
    return;
  }
  reference.value = loaded.value;
  await restoreAndKeep();
  await keepReading();
  page.replaceChildren();
  render(<App />, page);
}

effect(() => {
  document.documentElement.lang = language.value === "zh" ? "zh-Hans" : "en";
  document.documentElement.dataset.theme = theme.value;
  document.title = text.value.title;
});

const page = document.getElementById("page");
if (page) {
  void start(page);
}
