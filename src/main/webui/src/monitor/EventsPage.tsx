import { KindFilter } from "../forms/KindFilter";
import { useSetting } from "../ui/address";
import { PageHeader } from "../ui/PageHeader";
import { EventList, RaiseButton } from "./EventList";

export function EventsPage() {
  const [event, setEvent] = useSetting("event");
  return (
    <main className="page">
      <PageHeader title="Events" detail="Raised when a run ends or meets bad records, or by hand">
        <KindFilter kind="event" value={event} onChoose={setEvent} />
        {event && <RaiseButton event={event} />}
      </PageHeader>
      <div className="content">
        <EventList event={event || undefined} />
      </div>
    </main>
  );
}
