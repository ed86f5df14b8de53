import { useMutation, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { useMay } from "../api/caller";
import { ApiError, ask, route } from "../api/client";
import { asText, own } from "../definition/json";
import type { JsonObject } from "../definition/json";
import { TextInput } from "../forms/inputs";
import { Section } from "../forms/Labelled";
import { Button } from "../ui/Button";
import { Confirm } from "../ui/Dialog";
import { plural } from "../ui/format";
import { Loaded } from "../ui/Notice";

/** How far a saved task's provider has read. */
export function Position({ task, step }: { task: string; step: string }) {
  const mayMove = useMay("admin");
  const path = route`api/tasks/${task}/state`;
  const state = useQuery({
    queryKey: ["objects", task, "state"],
    queryFn: () => ask<JsonObject>(path),
    enabled: !!task,
    gcTime: 0,
  });
  const [typed, setTyped] = useState("");
  const [wanted, setWanted] = useState<string | null>();
  const moving = useMutation({
    mutationFn: () => ask(path, { method: "PUT", json: { [step]: wanted } }),
    async onSuccess() {
      await state.refetch();
      setWanted(undefined);
      setTyped("");
    },
  });
  if (!task || (state.error instanceof ApiError && state.error.status === 404)) return null;
  return (
    <Section title="Position">
      <Loaded query={state}>
        {(positions) => {
          const position = own(positions, step);
          return (
            <>
              <p>
                {position == null
                  ? "The next run reads everything."
                  : Array.isArray(position)
                    ? `It has loaded ${plural(position.length, "file")}.`
                    : `It has read up to ${asText(position)}.`}
              </p>
              {mayMove && position != null && (
                <div className="row">
                  {!Array.isArray(position) && (
                    <>
                      <TextInput aria-label="New position" value={typed} onText={setTyped} />
                      <Button disabled={!typed} onClick={() => setWanted(typed)}>
                        Move
                      </Button>
                    </>
                  )}
                  <Button onClick={() => setWanted(null)}>Forget</Button>
                </div>
              )}
            </>
          );
        }}
      </Loaded>
      {wanted !== undefined && (
        <Confirm
          title="Change the position?"
          action="Change"
          mutation={moving}
          onClose={() => setWanted(undefined)}
        >
          The next run will read {wanted === null ? "everything" : `on from ${wanted}`}. Records may
          be loaded again, or passed over.
        </Confirm>
      )}
    </Section>
  );
}
