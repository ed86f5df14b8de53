package dev.drover.scratch;

import dev.drover.record.Fault;
import dev.drover.record.Spelling;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.RecordPath;
import dev.drover.record.flow.Source;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records as bytes that only this codec can read back: it keeps what they share in memory. */
public final class RecordCodec implements Codec<DataRecord> {
  private final List<Object> shared = new ArrayList<>();
  private final IdentityHashMap<Object, Integer> sources = new IdentityHashMap<>();

  /** By value, since a formula may make one for each record. */
  private final Map<Object, Integer> spellings = new HashMap<>();

  private final ValueCodec values =
      new ValueCodec() {
        @Override
        protected int referenceTo(Object item) {
          return (item instanceof Spelling ? spellings : sources)
              .computeIfAbsent(
                  item,
                  fresh -> {
                    shared.add(fresh);
                    return shared.size() - 1;
                  });
        }

        @Override
        protected Object referent(int reference) {
          return shared.get(reference);
        }
      };

  /** For values alone, whose cells keep their spelling. */
  public Codec<@Nullable Object[]> values() {
    return values;
  }

  @Override
  public void write(DataOutput out, DataRecord record) throws IOException {
    values.write(out, record.values());
    write(out, record.origin());
    values.writeValue(out, record.fault());
  }

  private void write(DataOutput out, Origin origin) throws IOException {
    ValueCodec.writeNumber(out, values.referenceTo(origin.source()));
    ValueCodec.writeNumber(out, origin.row());
    values.write(out, origin.asRead());
    values.write(out, RecordPath.flatten(origin.path()));
    ValueCodec.writeNumber(out, origin.matches().size());
    for (Origin match : origin.matches()) {
      write(out, match);
    }
  }

  @Override
  public DataRecord read(DataInput in) throws IOException {
    return new DataRecord(values.read(in), readOrigin(in), (Fault) values.readValue(in));
  }

  private Origin readOrigin(DataInput in) throws IOException {
    Source source = (Source) shared.get((int) ValueCodec.readNumber(in));
    Origin origin =
        new Origin(
            source, ValueCodec.readNumber(in), values.read(in), RecordPath.of(values.read(in)));
    for (long left = ValueCodec.readNumber(in); left > 0; left--) {
      origin = origin.joinedTo(readOrigin(in));
    }
    return origin;
  }
}
