package dev.drover.provider.query;

import static java.util.Objects.requireNonNull;

import dev.drover.definition.Place;
import dev.drover.definition.Selector;
import dev.drover.format.Header;
import dev.drover.provider.ProviderPlanner;
import dev.drover.provider.SourceSnapshot;
import dev.drover.provider.incremental.Increment;
import dev.drover.provider.incremental.Incremental;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Iterators;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.sql.SqlColumn;
import dev.drover.sql.user.QueryResult;
import dev.drover.step.Workspace;
import dev.drover.step.source.ColumnRequest;
import dev.drover.step.source.RecordSource;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A query's result, copied whole before any of it moves. The copy's first row has each column's
 * label and type.
 */
final class QuerySource implements RecordSource {
  private static final String NAME = "The query";

  private final SourceSnapshot snapshot;
  private final @Nullable Increment increment;
  private final int followed;
  private final int[] positions;
  private final Fields columns;
  private final Source source;

  QuerySource(
      ProviderPlanner provider,
      Query query,
      @Nullable Incremental incremental,
      @Nullable Increment increment,
      Workspace workspace) {
    this.increment = increment;
    this.snapshot = new SourceSnapshot(provider.keptWithRun(workspace), workspace);
    snapshot.take(
        rows -> {
          Consumer<QueryResult> first = result -> rows.accept(describe(result));
          if (incremental == null || increment == null) {
            query.forEach(first, rows);
            return;
          }
          QueryResult result = query.describe();
          SqlColumn column =
              result.columns().get(followedIn(headerOf(describe(result)), incremental, provider));
          List<Increment.Bound> bounds = increment.bounds(column.field().type());
          if (bounds.isEmpty()) {
            query.forEach(first, rows);
          } else {
            query.forEach(column, bounds, increment.takesNulls(), first, rows);
          }
        });
    Header header = headerOf(snapshot.rows().next());
    Map<String, Integer> picked = provider.request.pick(header, NAME);
    requireDistinct(header, picked, provider.request);
    this.followed = incremental == null ? -1 : followedIn(header, incremental, provider);
    this.positions = picked.values().stream().mapToInt(Integer::intValue).toArray();
    this.columns =
        new Fields(
            picked.entrySet().stream()
                .map(entry -> header.column(entry.getKey(), entry.getValue()))
                .toList());
    this.source = new Source(provider.id, null, columns.ids());
  }

  private static @Nullable Object[] describe(QueryResult result) {
    return result.columns().stream()
        .map(SqlColumn::field)
        .flatMap(
            field ->
                Stream.of(
                    field.name(),
                    field.type().name(),
                    (long) field.length(),
                    (long) field.decimals()))
        .toArray();
  }

  private static Header headerOf(@Nullable Object[] described) {
    List<Field> fields =
        IntStream.iterate(0, at -> at < described.length, at -> at + 4)
            .mapToObj(
                at ->
                    new Field(
                        String.valueOf(described[at]),
                        String.valueOf(described[at]),
                        FieldType.valueOf(String.valueOf(described[at + 1])),
                        Math.toIntExact((Long) requireNonNull(described[at + 2])),
                        Math.toIntExact((Long) requireNonNull(described[at + 3])),
                        false,
                        false))
            .toList();
    return new Header(fields.stream().map(Field::name).toList(), fields);
  }

  private static int followedIn(Header header, Incremental incremental, ProviderPlanner provider) {
    Place place = provider.place.key("incremental");
    int position = incremental.columnIn(header, provider.request, place);
    if (position >= 0) {
      incremental.fits(header.columns().get(position).type(), place);
    }
    place.refuseIfProblems();
    return position;
  }

  /** Of {@code o.id} and {@code c.id}, the first would be taken without a word. */
  private static void requireDistinct(
      Header header, Map<String, Integer> picked, ColumnRequest request) {
    picked.forEach(
        (id, position) -> {
          Selector declared = request.declared() == null ? null : request.declared().get(id);
          if (header.isRepeated(position) && (declared == null || declared.name() != null)) {
            throw new DroverException(
                ErrorCode.COLUMN_NOT_FOUND,
                "The query has several columns named %s. Give each a name of its own, with AS."
                    .formatted(Values.quote(header.texts().get(position))));
          }
        });
  }

  @Override
  public Fields columns() {
    return columns;
  }

  @Override
  public Iterator<DataRecord> records() {
    Iterator<@Nullable Object[]> rows = snapshot.rows();
    rows.next();
    AtomicLong number = new AtomicLong();
    return Iterators.map(
        increment == null ? rows : increment.follow(rows, followed),
        row -> {
          @Nullable Object[] values = new Object[positions.length];
          Arrays.setAll(values, column -> row[positions[column]]);
          return new DataRecord(values, new Origin(source, number.incrementAndGet(), values), null);
        });
  }

  @Override
  public String fingerprint() {
    return snapshot.fingerprint();
  }

  @Override
  public long size() {
    return snapshot.size() - 1;
  }
}
