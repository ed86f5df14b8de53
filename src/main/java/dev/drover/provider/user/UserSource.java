package dev.drover.provider.user;

import static java.util.Objects.requireNonNull;

import dev.drover.format.Header;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fields;
import dev.drover.record.Fingerprint;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.scratch.Cursor;
import dev.drover.scratch.RecordCodec;
import dev.drover.scratch.SpillingList;
import dev.drover.scratch.ValueCodec;
import dev.drover.spi.UserProvider;
import dev.drover.step.UserCode;
import dev.drover.step.UserValues;
import dev.drover.step.Workspace;
import dev.drover.step.source.ColumnRequest;
import dev.drover.step.source.RecordSource;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The records of a {@link UserProvider}. */
public final class UserSource extends Cursor<DataRecord> implements RecordSource {
  private static final String ENDED = " end";

  private final UserCode code;
  private final String className;
  private final UserProvider provider;
  private final int width;
  private final List<Integer> positions;
  private final Fields columns;
  private final Source source;
  private final Workspace workspace;
  private final Fingerprint digest = new Fingerprint();
  private @Nullable Iterator<DataRecord> readAgain;
  private long row;
  private boolean hasEnded;

  private UserSource(
      String step,
      UserCode code,
      String className,
      UserProvider provider,
      Header header,
      ColumnRequest request,
      Workspace workspace) {
    Map<String, Integer> picked = request.pick(header, className);
    this.code = code;
    this.workspace = workspace;
    this.className = className;
    this.provider = provider;
    this.width = header.size();
    this.positions = List.copyOf(picked.values());
    this.columns =
        new Fields(
            picked.entrySet().stream()
                .map(entry -> header.column(entry.getKey(), entry.getValue()))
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
        request,
        workspace);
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

  /**
   * Reads as far as an earlier attempt had at its last commit, and refuses other records than it
   * had.
   */
  @Override
  public void open() {
    if (readAgain != null) {
      return;
    }
    String expected = workspace.run().given().expectedOf(source.step());
    SpillingList<DataRecord> records =
        new SpillingList<>(workspace.scratch(), new RecordCodec(), DataRecord::weight);
    if (expected != null) {
      long count = Long.parseLong(expected.substring(0, expected.indexOf(' ')));
      while (!hasEnded && (row < count || (row == count && expected.endsWith(ENDED)))) {
        Optional.ofNullable(read()).ifPresent(records::add);
      }
      if (!expected.equals(mark())) {
        throw new DroverException(
            ErrorCode.SOURCE_CHANGED,
            "%s does not give the same first %d records in the same order as before, so resuming could lose or double some. Undo the run or start a new one."
                .formatted(className, count));
      }
    }
    readAgain = records.iterator();
    workspace.run().given().follow(source.step(), this::mark);
  }

  /** The thread that commits asks for it too. */
  private synchronized String mark() {
    return row + " " + digest + (hasEnded ? ENDED : "");
  }

  private synchronized void note(@Nullable Object @Nullable [] values) {
    hasEnded = values == null;
    if (values != null) {
      byte[] bytes = ValueCodec.PLAIN.encode(values);
      digest.write(bytes, 0, bytes.length);
      row++;
    }
  }

  @Override
  protected @Nullable DataRecord fetch() {
    open();
    return requireNonNull(readAgain).hasNext() ? readAgain.next() : hasEnded ? null : read();
  }

  private @Nullable DataRecord read() {
    workspace.stopCheck().run();
    Optional<List<?>> read = code.call(className, () -> Optional.ofNullable(provider.read()));
    if (read.isEmpty()) {
      note(null);
      return null;
    } else if (read.get().size() != width) {
      throw new DroverException(
          ErrorCode.USER_CODE_FAILED,
          "%s named %d columns, and gave %d values in record %d."
              .formatted(className, width, read.get().size(), row + 1));
    }
    @Nullable Object[] values = new Object[positions.size()];
    for (int column = 0; column < values.length; column++) {
      values[column] = UserValues.valueOf(read.get().get(positions.get(column)));
    }
    note(values);
    return new DataRecord(values, new Origin(source, row, values), null);
  }

  @Override
  protected void release() {}

  @Override
  public String fingerprint() {
    return Fingerprint.of(columns.ids().toString());
  }
}
