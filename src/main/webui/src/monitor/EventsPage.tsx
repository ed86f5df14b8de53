import { useState } from "react";
import { useObjects } from "../api/objects";
import { Select } from "../forms/inputs";
import { PageHeader } from "../ui/PageHeader";
import { EventList, RaiseButton } from "./EventList";

export function EventsPage() {
  const [event, setEvent] = useState("");
  const options = (useObjects().data ?? [])
    .filter(({ kind }) => kind === "event")
    .map(({ id }) => ({ value: id }));
  return (
    <main className="page">
      <PageHeader title="Events" detail="Raised when a run ends or meets bad records, or by hand">
        <Select
          aria-label="Event"
          value={event}
          none="All events"
          options={options}
          onChoose={setEvent}
        />
        {event && <RaiseButton event={event} />}
      </PageHeader>
      <div className="content">
        <EventList event={event || undefined} />
      </div>
    </main>
  );
}
