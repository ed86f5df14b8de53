package dev.drover.consumer.sql;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.connection.ConnectionKind;
import dev.drover.consumer.ConsumerPlanner;
import dev.drover.definition.Binder;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.definition.Scalar;
import dev.drover.plan.ConsumerOptions;
import dev.drover.plan.Endpoint;
import dev.drover.plan.Planning;
import dev.drover.plan.StepBehaviour;
import dev.drover.plan.StepContext;
import dev.drover.plan.StepDefinition;
import dev.drover.plan.StepDraft;
import dev.drover.plan.StepPorts;
import dev.drover.plan.StepType;
import dev.drover.plan.Writing;
import dev.drover.plan.link.FieldLinks;
import dev.drover.plan.link.UnlinkedOptions;
import dev.drover.record.flow.Count;
import dev.drover.record.flow.Counts;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.sql.dialect.Dialect;
import dev.drover.sql.user.UserSql;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Runs SQL in another database: once, or with {@code from} for each record. */
public record SqlStep(
    @Inline Common common,
    String connection,
    @Nullable Statements statement,
    @Inline @Nullable ConsumerOptions consumer)
    implements StepDefinition {
  public static final StepType TYPE = new StepType("sql", StepType.Role.CONSUMER, SqlStep.class);

  /** One text, or a list of them. */
  @Scalar(schema = "{type: [string, array], items: {type: string}}")
  public record Statements(List<String> texts) {
    public static Statements parse(JsonNode node) {
      List<JsonNode> texts = node.isArray() ? node.valueStream().toList() : List.of(node);
      if (!texts.stream().allMatch(JsonNode::isTextual)) {
        throw new IllegalArgumentException(
            "Expected a statement, or a list of them. In YAML, put one with \": \" in quotes.");
      }
      return new Statements(texts.stream().map(JsonNode::asText).toList());
    }
  }

  @Override
  public StepPorts ports(Place place) {
    return StepPorts.ofOptionalConsumer(consumer, place);
  }

  @Override
  public List<String> conditions() {
    return statement == null ? List.of() : statement.texts();
  }

  @Override
  public StepBehaviour behaviour() {
    return StepBehaviour.ofConsumer(Endpoint.ofSql(connection), consumer);
  }

  @Override
  public StepDraft plan(StepContext context) {
    Planning planning = context.planning();
    Place place = context.place();
    ConnectionDefinition target =
        planning.connection(connection, place.key("connection"), ConnectionKind.DATABASE);
    List<UserSql> statements =
        target == null ? List.of() : parse(target.dialect(), place.key("statement"));
    if (consumer == null) {
      List<BoundSql> bound = BoundSql.bind(statements, null, planning, place.key("statement"));
      return StepDraft.ofAction(
          new Counts(Count.AFFECTED),
          workspace ->
              new StatementAction(id(), requireNonNull(target).forUserSql(), bound, workspace));
    }
    consumer.refuseClearing(place);
    statements.stream()
        .filter(
            sql ->
                sql.mayCommit()
                    && !sql.isCall()
                    && !List.of("set", "do", "begin", "if", "case").contains(sql.words().get(0)))
        .forEach(
            sql ->
                place
                    .key("statement")
                    .problem(
                        "%s would commit halfway through a transaction. Put it in a sql step without from."
                            .formatted(sql.words().get(0).toUpperCase(Locale.ROOT))));
    boolean onlyAdds = !statements.isEmpty() && statements.stream().allMatch(UserSql::onlyAddsRows);
    planning.findings().writing().put(id(), onlyAdds ? Writing.APPENDS_ROWS : Writing.HANDS_ON);
    ConsumerPlanner planner =
        ConsumerPlanner.of(this, consumer, Binder.defaults(UnlinkedOptions.class), context);
    FieldLinks input = planner.schemaless();
    List<BoundSql> bound =
        BoundSql.bind(statements, input.shape(), planning, place.key("statement"));
    return planner.draft(
        new ConsumerPlanner.Target(
            input,
            null,
            cell -> cell,
            false,
            false,
            false,
            workspace -> new StatementSink(requireNonNull(target).forUserSql(), bound, workspace)));
  }

  private List<UserSql> parse(Dialect dialect, Place place) {
    List<UserSql> statements =
        statement == null
            ? List.of()
            : statement.texts().stream()
                .flatMap(text -> UserSql.parse(text, dialect).stream())
                .toList();
    if (statements.isEmpty()) {
      place.problem("Give at least one statement.");
    }
    statements.forEach(sql -> sql.problem().ifPresent(place::problem));
    return statements;
  }
}
