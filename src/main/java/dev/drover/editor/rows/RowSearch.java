package dev.drover.editor.rows;

import static java.util.Objects.requireNonNull;

import dev.drover.formula.Formula;
import dev.drover.formula.FormulaCompiler;
import dev.drover.formula.FormulaException;
import dev.drover.formula.Frame;
import dev.drover.plan.Shape;
import dev.drover.plan.link.UpstreamScope;
import dev.drover.provider.table.Pushdown;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fields;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.record.row.Key;
import dev.drover.repository.Page;
import dev.drover.repository.Rows;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.Spool;
import dev.drover.settings.Limits;
import dev.drover.sql.Condition;
import dev.drover.sql.Session;
import dev.drover.sql.SqlTable;
import dev.drover.sql.TableScan;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The rows of a table that meet a formula, in a chosen order. The database filters what it can. */
public final class RowSearch {
  /** Each further query for one page asks for this many times more rows. */
  private static final int GROWTH = 16;

  private final TableScan scan;
  private final @Nullable Formula condition;
  private final Source source;

  /** The order is a list of identifiers, each descending if it has a minus in front. */
  public RowSearch(TableScan all, @Nullable String where, @Nullable String sort, Limits limits) {
    SqlTable table = all.table();
    Condition wanted = all.where();
    FormulaCompiler compiler =
        new FormulaCompiler(Map.of(), LocalDateTime.now(ZoneOffset.UTC), limits.formulaDepth());
    try {
      condition =
          where == null
              ? null
              : compiler.compileCondition(
                  where, new UpstreamScope(new Shape(table.fields(), null, () -> false), "I1"));
    } catch (FormulaException e) {
      throw new DroverException(ErrorCode.INVALID_REQUEST, "where: " + e.getMessage(), e);
    }
    if (where != null) {
      Map<String, Integer> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
      table.fields().ids().forEach(id -> columns.put(id, table.fields().indexOf(id)));
      wanted =
          new Pushdown(table, columns, compiler)
              .covering(compiler.parse(where))
              .map(wanted::and)
              .orElse(wanted);
    }
    scan = new TableScan(table, wanted, sort == null ? List.of() : orderOf(sort, table.fields()));
    source = new Source("", null, table.fields().ids());
  }

  private static List<TableScan.Order> orderOf(String sort, Fields fields) {
    List<TableScan.Order> order = new ArrayList<>();
    for (String term : sort.split(",", -1)) {
      String id = term.strip().replaceFirst("^-", "");
      if (!fields.has(id)) {
        throw new DroverException(
            ErrorCode.INVALID_REQUEST,
            "sort: there is no field %s.%s"
                .formatted(Values.quote(id), Identifiers.suggestion(id, fields.ids())));
      }
      order.add(new TableScan.Order(fields.indexOf(id), term.strip().startsWith("-")));
    }
    return order;
  }

  public Page<Map<String, @Nullable Object>> page(@Nullable String after, int limit) {
    Key start = Page.place(after, scan.placeTypes());
    return scan.table().database().transact(session -> page(session, start, limit));
  }

  private Page<Map<String, @Nullable Object>> page(Session session, Key start, int limit)
      throws SQLException {
    Page.Builder<Map<String, @Nullable Object>> page = new Page.Builder<>(limit);
    AtomicReference<Key> place = new AtomicReference<>(start);
    for (long asked = limit + 1L; ; asked *= GROWTH) {
      AtomicLong read = new AtomicLong();
      scan.page(
          session,
          requireNonNull(place.get()),
          (int) Math.min(asked, Integer.MAX_VALUE),
          row -> {
            read.incrementAndGet();
            place.set(row.place());
            if (!page.isFull() && holds(row.values())) {
              page.add(
                  Rows.named(source.columnIds(), row.values()),
                  row.place(),
                  Values.weight(row.values()));
            }
          });
      if (page.isFull() || read.get() < asked) {
        return page.build();
      }
    }
  }

  public long count() {
    return scan.table()
        .database()
        .transact(
            session -> {
              if (condition == null) {
                return scan.count(session);
              }
              AtomicLong count = new AtomicLong();
              new TableScan(scan.table(), scan.where())
                  .forEach(session, row -> count.addAndGet(holds(row) ? 1 : 0));
              return count.get();
            });
  }

  /** All of them, as they are at one moment. */
  public RowExport export(String id, Scratch scratch) {
    Spool<Key> rows = scratch.spool(Codecs.KEY);
    return scan.table()
        .database()
        .transact(
            session -> {
              rows.clear();
              scan.forEach(
                  session,
                  row -> {
                    if (holds(row)) {
                      rows.add(new Key(row));
                    }
                  });
              return new RowExport(id, source.columnIds(), rows);
            });
  }

  /** To leave out a row that the formula fails on would hide it. */
  private boolean holds(@Nullable Object[] row) {
    try {
      return condition == null
          || condition.holds(new Frame(row, row, new Origin(source, 0, row), 1));
    } catch (BadValue e) {
      List<Integer> key = scan.table().key();
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "where fails on %s: %s"
              .formatted(
                  key.isEmpty() ? "a row" : "the row " + Key.of(row, key), e.fault().message()),
          e);
    }
  }
}
