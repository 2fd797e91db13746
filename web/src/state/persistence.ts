/**
 * Keeping the visitor's work. The tab's own storage has every field, so a reload loses nothing, and the
 * next person at a shared machine finds none of it. The address bar has the link to the question.
 */

import { effect, signal } from "@preact/signals";
import * as v from "valibot";

import { newGame } from "./examples.ts";
import { BLANK, Fields } from "./fields.ts";
import { catalogueGame, nameOfRules } from "./game.ts";
import { type LinkFault, readLink, writeLink } from "./link.ts";
import { readStored, store } from "./storage.ts";
import { choose, fields } from "./workspace.ts";

const KEY = "sprague.workspace.1";
/** Safari allows only three changes of address a second. */
const ADDRESS_DELAY_MS = 400;

const Saved = v.object({ address: v.string(), fields: v.partial(Fields) });

/** What the visitor must be told about their link or their work. */
export const notice = signal<LinkFault | "unsaved" | undefined>(undefined);

/** The end of the address that these fields came from, or were last written to. */
let address = "";

/** Fills the fields from the tab's storage and from any new link, and from then on keeps both current. */
export async function restoreAndKeep(): Promise<void> {
  const saved = readStored("sessionStorage", KEY, Saved);
  choose({ ...BLANK, ...catalogueGame(), ...saved?.fields });
  address = saved?.address ?? "";
  await followLink();
  addEventListener("hashchange", () => void followLink());

  const first = fields.value;
  effect(() => {
    const current = fields.value;
    save();
    if (current === first) {
      return undefined;
    }
    const timer = setTimeout(() => void showInAddressBar(current), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  });
}

async function followLink(): Promise<void> {
  const hash = location.hash;
  if (hash === "" || hash === address) {
    return;
  }
  const linked = await readLink(hash);
  if (typeof linked === "string") {
    notice.value = linked;
    return;
  }
  address = hash;
  notice.value = undefined;
  const game = linked.rules === undefined ? {} : newGame(linked.rules, nameOfRules(linked.rules));
  choose({ ...game, ...linked });
}

function save(): void {
  if (!store("sessionStorage", KEY, { address, fields: fields.peek() })) {
    notice.value = "unsaved";
  } else if (notice.peek() === "unsaved") {
    notice.value = undefined;
  }
}

async function showInAddressBar(current: Fields): Promise<void> {
  const link = (await writeLink(current)) ?? "";
  if (fields.value === current) {
    address = link;
    history.replaceState(null, "", location.pathname + location.search + link);
    save();
  }
}
