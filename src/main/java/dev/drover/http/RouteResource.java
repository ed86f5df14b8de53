package dev.drover.http;

import dev.drover.record.FieldType;
import dev.drover.record.Key;
import dev.drover.repository.Page;
import dev.drover.route.StepWatch;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import org.apache.camel.CamelContext;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The Camel routes of the runs that this instance is working on. */
@Path("/api/routes")
public class RouteResource {
  private final CamelContext camel;

  RouteResource(CamelContext camel) {
    this.camel = camel;
  }

  @GET
  @Operation(summary = "List the live routes, with their state and counts")
  public Page<StepWatch.RouteView> list(
      @RestQuery @Nullable String after, @RestQuery @Nullable String limit) {
    @Nullable Object[] place = Page.place(after, List.of(FieldType.STRING)).values();
    Page.Builder<StepWatch.RouteView> page = new Page.Builder<>(Query.limit(limit));
    StepWatch.liveRoutes(camel).stream()
        .filter(route -> place.length == 0 || route.id().compareTo(String.valueOf(place[0])) > 0)
        .forEach(route -> page.add(route, Key.of(route.id()), 0));
    return page.build();
  }
}
