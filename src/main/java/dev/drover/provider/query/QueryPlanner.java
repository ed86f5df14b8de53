package dev.drover.provider.query;

import static java.util.Objects.requireNonNull;

import dev.drover.connection.ConnectionKind;
import dev.drover.definition.Place;
import dev.drover.plan.Parameters;
import dev.drover.plan.Planning;
import dev.drover.plan.StepDraft;
import dev.drover.provider.ProviderPlanner;
import dev.drover.provider.incremental.Incremental;
import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.sql.user.UntypedText;
import dev.drover.sql.user.UserSql;
import dev.drover.step.Workspace;
import dev.drover.step.source.RecordSource;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plans the reading of a query's result. Its columns are known once it has run. */
public record QueryPlanner(
    ProviderPlanner provider,
    String connectionId,
    String query,
    @Nullable Incremental incremental) {
  public StepDraft plan() {
    Planning planning = provider.planning;
    ConnectionDefinition connection =
        planning.connection(
            connectionId, provider.place.key("connection"), ConnectionKind.DATABASE);
    if (connection != null) {
      check(UserSql.parse(query, connection.dialect()), provider.place.key("query"));
    }
    return provider.withHeader(
        List.of(), (request, workspace) -> open(requireNonNull(connection), workspace));
  }

  private void check(List<UserSql> statements, Place place) {
    if (statements.size() != 1 || !statements.get(0).isQuery()) {
      place.problem(
          "Expected one SELECT that only reads. To change something, use a step of type sql.");
      return;
    }
    Parameters parameters = provider.planning.parameters();
    UntypedText.misreadAmong(parameters.untyped(), statements.get(0))
        .forEach(problem -> place.problem(ErrorCode.INVALID_PARAMETER, problem));
    statements.get(0).names().stream()
        .filter(name -> !parameters.has(name))
        .forEach(
            name ->
                place.problem(
                    "Unknown parameter :%s.%s Declare it under parameters."
                        .formatted(name, Identifiers.suggestion(name, parameters.ids()))));
  }

  private RecordSource open(ConnectionDefinition connection, Workspace workspace) {
    UserSql sql = UserSql.parse(query, connection.dialect()).get(0);
    List<Object> arguments =
        sql.names().stream().map(provider.planning.parameters()::valueOf).toList();
    return new QuerySource(
        provider,
        new Query(connection.forUserSql(), sql, arguments, workspace.stopCheck()),
        incremental,
        incremental == null
            ? null
            : provider.increment(incremental, connection.address(), sql.names(), workspace),
        workspace);
  }
}
