package dev.drover.provider;

import dev.drover.record.Cell;
import dev.drover.record.DataRecord;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fields;
import dev.drover.record.Fingerprint;
import dev.drover.record.Origin;
import dev.drover.record.Source;
import dev.drover.record.Spelling;
import dev.drover.scratch.Cursor;
import dev.drover.spi.UserProvider;
import dev.drover.step.UserCode;
import dev.drover.step.Workspace;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of a {@link UserProvider}. */
public final class UserSource extends Cursor<DataRecord> implements RecordSource {
  private final UserCode code;
  private final String className;
  private final UserProvider provider;
  private final int width;
  private final List<Integer> positions;
  private final Fields columns;
  private final Source source;
  private long row;

  private UserSource(
      String step,
      UserCode code,
      String className,
      UserProvider provider,
      Header header,
      ColumnRequest request) {
    Map<String, Integer> picked = request.pick(header, className);
    this.code = code;
    this.className = className;
    this.provider = provider;
    this.width = header.size();
    this.positions = List.copyOf(picked.values());
    this.columns =
        new Fields(
            picked.entrySet().stream()
                .map(entry -> FileSource.column(entry.getKey(), header, entry.getValue()))
                .toList());
    this.source = new Source(step, null, columns.ids());
  }

  public static UserSource open(
      String step,
      UserCode code,
      String className,
      Map<String, Object> options,
      ColumnRequest request,
      Workspace workspace) {
    UserProvider provider = code.create(className, UserProvider.class);
    workspace.scratch().own(() -> code.run(className, provider::close));
    return new UserSource(
        step,
        code,
        className,
        provider,
        code.call(className, () -> new Header(List.copyOf(provider.open(options)))),
        request);
  }

  @Override
  public Fields columns() {
    return columns;
  }

  @Override
  public Iterator<DataRecord> records() {
    return this;
  }

  @Override
  public long size() {
    return 0;
  }

  @Override
  protected @Nullable DataRecord fetch() {
    Optional<List<?>> read = code.call(className, () -> Optional.ofNullable(provider.read()));
    if (read.isEmpty()) {
      return null;
    } else if (read.get().size() != width) {
      throw new DroverException(
          ErrorCode.USER_CODE_FAILED,
          "%s named %d columns, and gave %d values in record %d."
              .formatted(className, width, read.get().size(), row + 1));
    }
    @Nullable Object[] values = new Object[positions.size()];
    for (int column = 0; column < values.length; column++) {
      values[column] = valueOf(read.get().get(positions.get(column)));
    }
    return new DataRecord(values, new Origin(source, ++row, values), null);
  }

  private static @Nullable Object valueOf(@Nullable Object given) {
    if (given instanceof Instant instant) {
      return valueOf(instant.atOffset(ZoneOffset.UTC));
    } else if (given == null || given instanceof Long || given instanceof Boolean) {
      return given;
    }
    // As text in the one plain spelling, every other value gets the checks that a file's would.
    String text =
        given instanceof BigDecimal number && Math.abs(number.scale()) < 1000
            ? number.toPlainString()
            : given.toString();
    return text.isEmpty() ? null : new Cell(text, null, Spelling.PLAIN);
  }

  @Override
  protected void release() {}

  @Override
  public String fingerprint() {
    return Fingerprint.of(columns.ids().toString());
  }
}
