package dev.drover.http;

import dev.drover.http.request.Query;
import dev.drover.record.row.Key;
import dev.drover.repository.Page;
import dev.drover.route.RouteWatch;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import org.apache.camel.CamelContext;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** The Camel routes of this instance: those of its runs, of triggers and of the broker. */
@Path("/api/routes")
public class RouteResource {
  private final CamelContext camel;

  RouteResource(CamelContext camel) {
    this.camel = camel;
  }

  @GET
  @Operation(summary = "List the live routes, with their state and counts")
  public Page<RouteWatch.RouteView> list(
      @RestQuery @Nullable String after, @RestQuery @Nullable String limit) {
    String last = Page.nameAfter(after);
    Page.Builder<RouteWatch.RouteView> page = new Page.Builder<>(Query.limit(limit));
    RouteWatch.liveRoutes(camel).stream()
        .filter(route -> route.id().compareTo(last) > 0)
        .forEach(route -> page.add(route, Key.of(route.id()), 0));
    return page.build();
  }
}
