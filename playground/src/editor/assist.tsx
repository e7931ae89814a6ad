// Completion, hover and going to a definition.

import { autocompletion, type CompletionContext, type CompletionResult } from "@codemirror/autocomplete";
import type { EditorState, Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  type EditorView,
  hasHoverTooltips,
  hoverTooltip,
  keymap,
  type Tooltip,
} from "@codemirror/view";
import { current } from "../state/library";
import { attempt, tell } from "../state/notices";
import { goTo, isInPack } from "../state/place";
import { Prose } from "../views/prose";
import { lanes } from "../work/lane";
import { element } from "./dom";
import { toPosition, toSpan } from "./positions";

export function assist(path: string): Extension {
  const cursor = ({ doc }: EditorState, offset: number) => ({
    files: current.value?.files ?? {},
    path,
    at: toPosition(doc, offset),
  });

  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const trigger = context.explicit ? undefined : context.matchBefore(/[$.(:"'<]/)?.text;
    if (!context.explicit && !trigger && !context.matchBefore(/\w/)) return null;
    context.addEventListener("abort", () => {}, { onDocChange: true });
    const found = await lanes.assist.ask("complete", { ...cursor(context.state, context.pos), trigger });
    if (!found) return null;
    const options = found.items.map(({ label, insert, detail, about, icon }, rank) => ({
      label,
      apply: insert,
      detail: detail ?? undefined,
      type: icon,
      sortText: String(rank).padStart(7, "0"),
      info: about ? () => element("about", <Prose text={about} />) : undefined,
    }));
    return { from: toSpan(context.state.doc, found.range).from, options, validFor: /^\w*$/ };
  }

  async function hover(view: EditorView, offset: number): Promise<Tooltip | null> {
    const { state } = view;
    const found = await lanes.assist.ask("hover", cursor(state, offset));
    if (!found || view.state.doc !== state.doc) return null;
    const { from, to } = toSpan(state.doc, found.range);
    const content = (
      <div role="status">
        <Prose text={found.about} />
        {found.yaml && <pre>{found.yaml}</pre>}
      </div>
    );
    return { pos: from, end: to, above: true, create: () => ({ dom: element("about", content) }) };
  }

  // CodeMirror drops an answer that it awaits whenever it redraws, and asks again at the pointer.
  // So the key has its answer ready before it opens the tooltip.
  let ready: { tooltip: Tooltip | null } | undefined;

  function showHover(view: EditorView): boolean {
    const { doc, selection } = view.state;
    attempt("That could not be explained.", async () => {
      const tooltip = await hover(view, selection.main.head);
      if (view.state.doc !== doc || !view.state.selection.eq(selection)) return;
      ready = { tooltip };
      activateHover(view, selection.main.head, 1, {
        until: (change) => change.docChanged || !!change.selection,
      });
      ready = undefined;
    });
    return true;
  }

  function closeHover(view: EditorView): boolean {
    if (!hasHoverTooltips(view.state)) return false;
    view.dispatch({ effects: closeHoverTooltips });
    return true;
  }

  function define(view: EditorView): boolean {
    const { state } = view;
    attempt("The definition could not be found.", async () => {
      const [found] = (await lanes.assist.ask("define", cursor(state, state.selection.main.head))) ?? [];
      if (!found || view.state.doc !== state.doc) return;
      if (isInPack(found.path)) goTo(found);
      else tell(`That is defined in ${found.path}.`);
    });
    return true;
  }

  return [
    autocompletion({ override: [complete], icons: false }),
    hoverTooltip((view, offset) => (ready ? ready.tooltip : hover(view, offset)), { hideOnChange: true }),
    keymap.of([
      { key: "Mod-i", run: showHover },
      { key: "Escape", run: closeHover },
      { key: "Mod-b", run: define },
    ]),
  ];
}
