/** Fields that several views have. */

import type { VNode } from "preact";

import { Checkbox, Fold, TextField } from "../components/controls.tsx";
import { examplePosition } from "../state/examples.ts";
import { declarations, scope } from "../state/game.ts";
import { choose, fields, type } from "../state/workspace.ts";
import { text } from "../text/index.ts";

/** An empty field stands for the example that it shows in grey. */
export function positionOrExample(typed: string): string {
  return typed.trim() || examplePosition(declarations.value.variables);
}

interface PositionProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
}

export function PositionField(props: PositionProps): VNode {
  const t = text.value.solve;
  const { variables } = declarations.value;
  const form = variables.map(({ name }) => name).join(",");
  const hint = form && t.positionHint(form);
  return (
    <TextField {...props} hint={hint} placeholder={examplePosition(variables) || t.theStart} />
  );
}

export function OutcomesOnly(): VNode {
  return (
    <Checkbox
      label={text.value.outcomesOnly}
      isOn={fields.value.outcomesOnly}
      onChange={(outcomesOnly) => choose({ outcomesOnly })}
    />
  );
}

/** Misère play has no Grundy values to leave out, so there the choice is whether to add the genus. */
export function GenusOrOutcomes(): VNode {
  if (!fields.value.misere) {
    return <OutcomesOnly />;
  }
  return (
    <Checkbox
      label={text.value.showsGenus}
      isOn={fields.value.showsGenus}
      onChange={(showsGenus) => choose({ showsGenus })}
    />
  );
}

/** Which positions a law or a guess is about. */
export function ScopeFields(): VNode {
  const t = text.value.scope;
  const { unknowns, parts, condition } = scope.value;
  const numberParams = declarations.value.params.filter(({ isNumber }) => isNumber);

  function setUnknown(name: string, isUnknown: boolean): void {
    const others = unknowns.filter((other) => other !== name);
    choose({ unknowns: isUnknown ? [...others, name] : others });
  }

  return (
    <Fold title={t.title} isInUse={unknowns.length > 0 || parts !== "" || condition !== ""}>
      {numberParams.map(({ name }) => (
        <Checkbox
          key={name}
          label={t.anyValue(name)}
          isOn={unknowns.includes(name)}
          onChange={(isOn) => setUnknown(name, isOn)}
        />
      ))}
      <div class="row">
        <TextField
          label={t.condition}
          value={condition}
          hint={t.conditionHint}
          onInput={(lawCondition) => type({ lawCondition })}
        />
        <TextField
          label={t.parts}
          value={parts}
          hint={t.partsHint}
          onInput={(lawParts) => type({ lawParts })}
        />
      </div>
    </Fold>
  );
}
