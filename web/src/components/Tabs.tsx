import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";

import { focusByArrowKeys } from "./arrow-keys.ts";

interface Props<T> {
  label: string;
  tabs: readonly T[];
  current: T;
  nameOf: (tab: T) => string;
  onChange: (tab: T) => void;
  children: ComponentChildren;
}

export function Tabs<T extends string>(props: Props<T>): VNode {
  const id = useId();
  return (
    <>
      <div class="tabs" role="tablist" aria-label={props.label} onKeyDown={focusByArrowKeys}>
        {props.tabs.map((tab) => (
          <button
            key={tab}
            id={`${id}-${tab}`}
            type="button"
            role="tab"
            aria-selected={tab === props.current}
            aria-controls={id}
            tabIndex={tab === props.current ? 0 : -1}
            onClick={() => props.onChange(tab)}
          >
            {props.nameOf(tab)}
          </button>
        ))}
      </div>
      <div class="tab-panel" id={id} role="tabpanel" aria-labelledby={`${id}-${props.current}`}>
        {props.children}
      </div>
    </>
  );
}
