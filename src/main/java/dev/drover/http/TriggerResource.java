package dev.drover.http;

import dev.drover.http.request.Query;
import dev.drover.record.Identifiers;
import dev.drover.record.row.Key;
import dev.drover.repository.Page;
import dev.drover.trigger.TriggerStates;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.Comparator;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The triggers of all saved tasks. */
@Path("/api/triggers")
public class TriggerResource {
  private final TriggerStates states;

  TriggerResource(TriggerStates states) {
    this.states = states;
  }

  @GET
  @Operation(summary = "List the triggers, with their state, last run and next firing")
  public Page<TriggerStates.TriggerState> list(
      @RestQuery @Nullable String after, @RestQuery @Nullable String limit) {
    String last = Page.nameAfter(after);
    Page.Builder<TriggerStates.TriggerState> page = new Page.Builder<>(Query.limit(limit));
    states.all().stream()
        .filter(trigger -> placeOf(trigger).compareTo(last) > 0)
        .sorted(Comparator.comparing(TriggerResource::placeOf))
        .forEach(trigger -> page.add(trigger, Key.of(placeOf(trigger)), 0));
    return page.build();
  }

  private static String placeOf(TriggerStates.TriggerState trigger) {
    return "%s %06d".formatted(Identifiers.fold(trigger.task()), trigger.number());
  }
}
