import { useState } from "react";
import { Button } from "./Button";
import { Confirm } from "./Dialog";
import { plural } from "./format";

/** Asks before it throws away what someone has typed. */
export function DiscardButton({
  noun,
  size,
  onDiscard,
}: {
  noun: string;
  size: number;
  onDiscard: () => void;
}) {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button tone="quiet" onClick={() => setAsking(true)}>
        Discard {noun}s
      </Button>
      {isAsking && (
        <Confirm
          title={`Discard ${plural(size, noun)}?`}
          action="Discard"
          mutation={{ mutate: onDiscard }}
          onClose={() => setAsking(false)}
        >
          What you have typed will be lost.
        </Confirm>
      )}
    </>
  );
}
