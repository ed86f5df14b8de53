package dev.drover.provider.rest;

import static java.util.Objects.requireNonNull;

import dev.drover.connection.ConnectionKind;
import dev.drover.connection.RetryLimit;
import dev.drover.connection.web.WebClient;
import dev.drover.connection.web.WebRequest;
import dev.drover.definition.Place;
import dev.drover.format.FormatReader;
import dev.drover.format.registry.FormatOptions;
import dev.drover.plan.Parameters;
import dev.drover.plan.StepDraft;
import dev.drover.plan.request.Request;
import dev.drover.plan.request.RequestFiller;
import dev.drover.provider.ProviderPlanner;
import dev.drover.provider.file.FileSource;
import dev.drover.provider.incremental.Incremental;
import dev.drover.provider.incremental.SpeltIncrement;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.step.Workspace;
import dev.drover.step.source.RecordSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Plans the reading of an HTTP server's replies. Their columns are known once all have come. */
public record RestPlanner(
    ProviderPlanner provider,
    String connectionId,
    Request request,
    @Nullable Paging paging,
    @Nullable Incremental incremental,
    FormatOptions<FormatReader> options) {
  private static final String SINCE = "since";

  public StepDraft plan(List<String> nulls) {
    Place place = provider.place;
    ConnectionDefinition connection =
        provider.planning.connection(connectionId, place.key("connection"), ConnectionKind.WEB);
    request.check(List.of("GET", "POST"), place.key("request"));
    Optional.ofNullable(paging).ifPresent(given -> given.check(place.key("paging")));
    Parameters parameters = provider.planning.parameters();
    parameterNames()
        .forEach(name -> parameters.checkTemplate("${" + name + "}", place.key("request")));
    if (incremental != null) {
      checkSince(place.key("request"));
    }
    return provider.withHeader(
        nulls, (columns, workspace) -> open(requireNonNull(connection), workspace));
  }

  private List<String> parameterNames() {
    return request.names().stream()
        .filter(name -> incremental == null || !name.equalsIgnoreCase(SINCE))
        .toList();
  }

  private void checkSince(Place place) {
    String texts =
        request.pathOrBase()
            + (request.body() != null && request.body().isTextual() ? request.body().asText() : "");
    if (Request.namesIn(texts).stream().anyMatch(SINCE::equalsIgnoreCase)) {
      place.problem(
          "The first run has no ${since}, so it must stand where it can be left out: in query, in"
              + " headers, or in a member of the body.");
    } else if (provider.planning.parameters().has(SINCE)) {
      place.problem(
          "Here ${since} is the position, and the task has a parameter of that name. Rename the"
              + " parameter.");
    }
  }

  private RecordSource open(ConnectionDefinition connection, Workspace workspace) {
    SpeltIncrement increment =
        incremental == null
            ? null
            : new SpeltIncrement(
                incremental,
                provider.increment(
                    incremental,
                    connection.address() + "/" + request.pathOrBase(),
                    parameterNames(),
                    workspace));
    Pages pages =
        new Pages(
            request.pathOrBase().isEmpty()
                ? connectionId
                : request.pathOrBase().replaceFirst("\\?.*", ""),
            options,
            workspace);
    PageStore store = new PageStore(pages, provider.keptWithRun(workspace), workspace);
    Supplier<RecordSource> opening =
        () ->
            new FileSource(
                provider.id,
                List.of(pages.asFile()),
                name -> pages.reader(),
                provider.request,
                workspace);
    RecordSource source;
    if (store.restore()) {
      source = opening.get();
    } else {
      RetryLimit retries = store.retries();
      WebClient client = connection.web(retries);
      WebRequest first = first(client, increment);
      Pager pager = new Pager(client, paging, pages, workspace, retries.stopCheck());
      source = store.fetch(() -> pager.fetchAll(first), opening);
    }
    return increment == null ? source : increment.follow(source);
  }

  private WebRequest first(WebClient client, @Nullable SpeltIncrement increment) {
    try {
      WebRequest filled =
          new RequestFiller(
                  request,
                  name ->
                      increment != null && name.equalsIgnoreCase(SINCE)
                          ? increment.since()
                          : provider.planning.parameters().valueOf(name))
              .fill(client.base(), request.body() == null ? "GET" : "POST");
      return filled.accepting(
          options.byKey().containsKey("xml") ? "application/xml" : "application/json");
    } catch (BadValue e) {
      throw new DroverException(ErrorCode.INVALID_PARAMETER, e.fault().message(), e);
    }
  }
}
