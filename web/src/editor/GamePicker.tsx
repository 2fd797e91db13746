/** Picking a game of the catalogue, or one that a code stands for. */

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { FailureMessage } from "../components/AnswerPane.tsx";
import { Form, Select, TextField } from "../components/controls.tsx";
import { reader } from "../library/client.ts";
import type { Failure } from "../library/protocol.ts";
import { isGameName, newGame } from "../state/examples.ts";
import { catalogueGame, nameOfRules, reference, rules } from "../state/game.ts";
import { limits } from "../state/preferences.ts";
import { choose, fields, type } from "../state/workspace.ts";
import { text } from "../text/index.ts";

/** This stands in the list while the rules are none of the catalogue's. */
const OWN_RULES = "";

export function GamePicker(): VNode {
  const t = text.value;
  const { code } = fields.value;
  const [failure, setFailure] = useState<Failure | undefined>(undefined);
  const current = nameOfRules(rules.value);
  const names = reference.value.games.map(([name]) => name);

  function titleOf(name: string): string {
    if (name === OWN_RULES) {
      return t.rules.own;
    }
    return isGameName(name) ? t.games[name] : name;
  }

  function pick(name: string): void {
    setFailure(undefined);
    choose(catalogueGame(name));
  }

  async function loadCode(): Promise<void> {
    const result = await reader.ask("rulesOfCode", code, { limits: limits.value });
    setFailure(result.failure);
    if (!result.failure) {
      choose({ ...newGame(result.value), code });
    }
  }

  return (
    <>
      <div class="picker">
        <Select
          label={t.rules.game}
          options={current === undefined ? [OWN_RULES, ...names] : names}
          value={current ?? OWN_RULES}
          nameOf={titleOf}
          onChange={pick}
        />
        <Form onSubmit={() => void loadCode()}>
          <div class="ask">
            <TextField
              label={t.rules.code}
              value={code}
              placeholder="0.77"
              onInput={(code) => {
                setFailure(undefined);
                type({ code });
              }}
            />
            <button type="submit" disabled={code.trim() === ""}>
              {t.rules.load}
            </button>
          </div>
        </Form>
      </div>
      {failure && <FailureMessage failure={failure} />}
    </>
  );
}
