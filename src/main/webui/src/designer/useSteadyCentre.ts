import { useReactFlow, useStore } from "@xyflow/react";
import { useEffect, useRef } from "react";

/** Keeps the middle of the graph in view when the drawer opens or closes below it. */
export function useSteadyCentre() {
  const flow = useReactFlow();
  const height = useStore((state) => state.height);
  const previous = useRef(height);
  useEffect(() => {
    const viewport = flow.getViewport();
    if (previous.current > 0 && previous.current !== height) {
      void flow.setViewport({ ...viewport, y: viewport.y + (height - previous.current) / 2 });
    }
    previous.current = height;
  }, [flow, height]);
}
