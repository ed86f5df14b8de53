import { useReactFlow } from "@xyflow/react";
import { useState } from "react";
import type { Dispatch, KeyboardEvent, SetStateAction } from "react";
import type { Samples } from "../api/tasks";
import type { Check } from "../api/types";
import { parsePath } from "../definition/json";
import { useDraft } from "../editor/draft";
import { declaration } from "../editor/fields";
import { FilePicker } from "../files/FilePicker";
import { ObjectPicker } from "../forms/ObjectPicker";
import { placeFor, positionsOf, withPositions } from "../graph/layout";
import { stepPath, stepsOf } from "../graph/ports";
import type { Link } from "../graph/ports";
import type { StepKind } from "../graph/stepKinds";
import { FLOW_OPTIONS } from "../graph/StepNode";
import type { Point } from "../ui/Menu";
import { Canvas } from "./Canvas";
import { DesignContext, outputFields, RAISED_KEYS } from "./design";
import type { Design, Opened } from "./design";
import { Drawer } from "./Drawer";
import type { DrawerTab } from "./Drawer";
import { addStep, link, removeSteps } from "./edits";
import { InputEditor } from "./InputEditor";
import { LinkOffer } from "./LinkOffer";
import { OutputEditor } from "./OutputEditor";
import { Palette } from "./Palette";
import { StepPanel } from "./StepPanel";
import { TaskPanel } from "./TaskPanel";

/** With more steps than this, a new one is brought into view rather than all of them. */
const FITS_ALL_UP_TO = 12;

/** F2 goes to the properties and Escape back to their step, past all that Tab would stop at. */
function switchFocus(
  { key, target, currentTarget, defaultPrevented }: KeyboardEvent,
  step: number | undefined,
) {
  const panel = currentTarget.querySelector(".panel");
  if (defaultPrevented || !currentTarget.contains(target as Node)) return;
  if (key === "F2") {
    panel?.querySelector<HTMLElement>("input:enabled, summary")?.focus();
  } else if (key === "Escape" && panel?.contains(target as Node)) {
    currentTarget.querySelector<HTMLElement>(`.react-flow__node[data-id="${step}"]`)?.focus();
  }
}

interface DesignerProps {
  isNew: boolean;
  check: Check | undefined;
  samples: Samples;
  onSamples: (samples: Samples) => void;
  selected: number[];
  onSelect: Dispatch<SetStateAction<number[]>>;
  drawer: DrawerTab;
  onDrawer: (tab: DrawerTab) => void;
  onShowTriggers: () => void;
}

export function Designer({
  isNew,
  check,
  samples,
  onSamples,
  selected,
  onSelect,
  drawer,
  onDrawer,
  onShowTriggers,
}: DesignerProps) {
  const { value: task, readOnly, set, update } = useDraft();
  const flow = useReactFlow();
  const [opened, open] = useState<Opened>();
  const [offer, setOffer] = useState<Link>();
  const [previewed, setPreviewed] = useState({ step: -1, port: 0 });
  const count = stepsOf(task).length;
  const [first = count] = selected;
  const current = selected.length === 1 && first < count ? first : undefined;

  const design: Design = {
    check,
    samples,
    open,
    connect(made) {
      // Without positions of their own, the steps would jump to a new layout under the pointer.
      update((latest) => link(withPositions(latest, positionsOf(latest)), made));
      if (!opened) setOffer(made);
    },
    preview(output) {
      setPreviewed(output);
      onDrawer("preview");
    },
  };

  const reveal = (index: number) =>
    void flow.fitView({
      ...FLOW_OPTIONS.fitViewOptions,
      nodes: count < FITS_ALL_UP_TO ? undefined : [{ id: String(index) }],
    });
  function add(kind: StepKind, place?: Point) {
    update((latest) =>
      withPositions(addStep(latest, kind.stem, kind.blank), [
        ...positionsOf(latest),
        place ?? placeFor(latest, kind.blank, current),
      ]),
    );
    onSelect([count]);
    if (!place) reveal(count);
    // A new table most likely takes what the step that was selected gives.
    const fields =
      current === undefined || kind.role !== "consumer"
        ? []
        : outputFields(task, check, { step: current, port: 0 }).map(declaration);
    if (kind.asks) open({ kind: kind.asks, step: count, fields });
  }
  function remove(index: number) {
    update((latest) => removeSteps(latest, [index]));
    onSelect([]);
  }
  function show(path: string) {
    const [key, index] = parsePath(path);
    const isStep = key === "steps" && typeof index === "number";
    onSelect(isStep ? [index] : []);
    if (isStep) reveal(index);
    else if (key === "triggers" || RAISED_KEYS.includes(String(key))) onShowTriggers();
  }

  const close = () => open(undefined);
  return (
    <DesignContext value={design}>
      <div className="split" onKeyDown={(event) => switchFocus(event, current)}>
        {!readOnly && <Palette onAdd={add} />}
        <div className="fill">
          <Canvas selected={selected} onSelect={onSelect} onDrop={add}>
            {offer && <LinkOffer link={offer} onClose={() => setOffer(undefined)} />}
          </Canvas>
          <Drawer
            tab={drawer}
            onTab={onDrawer}
            output={
              current === undefined
                ? undefined
                : { step: current, port: previewed.step === current ? previewed.port : 0 }
            }
            onSamples={onSamples}
            onShow={show}
          />
        </div>
        {current === undefined ? (
          <TaskPanel isNew={isNew} />
        ) : (
          <StepPanel key={current} index={current} onRemove={() => remove(current)} />
        )}
      </div>
      {opened?.kind === "input" && <InputEditor at={opened.at} onClose={close} />}
      {opened?.kind === "output" && <OutputEditor at={opened.at} onClose={close} />}
      {opened?.kind === "object" && (
        <ObjectPicker
          current=""
          fields={opened.fields}
          onChoose={(id) => set([...stepPath(opened.step), "object"], id)}
          onClose={close}
        />
      )}
      {opened?.kind === "file" && (
        <FilePicker
          onChoose={(path) => set([...stepPath(opened.step), "file"], path)}
          onClose={close}
        />
      )}
    </DesignContext>
  );
}
