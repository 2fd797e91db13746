/** The page as a whole. */

import type { VNode } from "preact";

import { Header } from "./components/Header.tsx";
import { Limits } from "./components/Limits.tsx";
import { Tabs } from "./components/Tabs.tsx";
import { RulesPanel } from "./editor/RulesPanel.tsx";
import { GAME_VIEWS } from "./state/fields.ts";
import { notice } from "./state/persistence.ts";
import { choose, fields } from "./state/workspace.ts";
import { text } from "./text/index.ts";
import { GuessView } from "./views/GuessView.tsx";
import { LawView } from "./views/LawView.tsx";
import { SolveView } from "./views/SolveView.tsx";
import { ContestView } from "./views/contest/ContestView.tsx";
import { ExerciseView } from "./views/contest/ExerciseView.tsx";
import { PlayView } from "./views/play/PlayView.tsx";
import { TableView } from "./views/table/TableView.tsx";

const VIEWS = {
  solve: SolveView,
  table: TableView,
  law: LawView,
  guess: GuessView,
  play: PlayView,
};

export function App(): VNode {
  const { view } = fields.value;
  return (
    <>
      <Header />
      <main>
        <Notice />
        {view === "contest" && <ContestView />}
        {view === "exercise" && <ExerciseView />}
        {view !== "contest" && view !== "exercise" && <Playground view={view} />}
      </main>
      <footer class="footer">
        <p>{text.value.footer}</p>
        <Limits />
      </footer>
    </>
  );
}

function Playground({ view }: { view: keyof typeof VIEWS }): VNode {
  const t = text.value;
  const View = VIEWS[view];
  return (
    <div class="playground">
      <RulesPanel />
      <section class="panel tabbed" aria-label={t.viewsLabel}>
        <Tabs
          label={t.viewsLabel}
          tabs={GAME_VIEWS}
          current={view}
          nameOf={(tab) => t.views[tab]}
          onChange={(view) => choose({ view })}
        >
          <View />
        </Tabs>
      </section>
    </div>
  );
}

function Notice(): VNode | null {
  if (notice.value === undefined) {
    return null;
  }
  return (
    <div class="card bad notice" role="alert">
      <p>{text.value.notices[notice.value]}</p>
      <button type="button" onClick={() => (notice.value = undefined)}>
        {text.value.close}
      </button>
    </div>
  );
}
