package dev.drover.transformer.user;

import static java.util.Objects.requireNonNull;

import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fault;
import dev.drover.record.Field;
import dev.drover.record.Fields;
import dev.drover.record.Values;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.DataRecord;
import dev.drover.record.flow.Origin;
import dev.drover.scratch.Scratch;
import dev.drover.spi.UserTransformer;
import dev.drover.step.UserCode;
import dev.drover.step.UserValues;
import dev.drover.step.transform.Ports;
import dev.drover.step.transform.Transformer;
import dev.drover.transformer.Siblings;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link UserTransformer} at work. It is opened for the first valid record. */
final class UserTransformation implements Transformer {
  /** The step as it is planned. */
  record Plan(
      UserCode code,
      String className,
      Map<String, Object> options,
      Fields input,
      Fields output,
      Siblings siblings) {}

  private static final String SHARED = "shared";

  private final Ports ports;
  private final Plan plan;
  private final Scratch scratch;
  private @Nullable UserTransformer user;

  UserTransformation(Ports ports, Plan plan, Scratch scratch) {
    this.ports = ports;
    this.plan = plan;
    this.scratch = scratch;
  }

  @Override
  public Ports ports() {
    return ports;
  }

  @Override
  public Iterator<Delivery> accept(int input, Chunk chunk) {
    return ports.deliverResults(chunk.drain(), this::resultsOf, chunk.last());
  }

  private UserTransformer opened() {
    if (user == null) {
      UserTransformer made = plan.code().create(plan.className(), UserTransformer.class);
      scratch.own(() -> plan.code().run(plan.className(), made::close));
      plan.code()
          .run(
              plan.className(),
              () -> made.open(UserValues.published(plan.input()), plan.options()));
      user = made;
    }
    return user;
  }

  private Iterator<Runnable> resultsOf(DataRecord arrived) {
    DataRecord record = ports.receive(0, arrived);
    if (record.fault() != null) {
      return List.<Runnable>of(() -> passBad(record)).iterator();
    }
    UserTransformer code = opened();
    AtomicReference<String> rejection = new AtomicReference<>();
    List<List<?>> results =
        plan.code()
            .call(
                plan.className(),
                () -> {
                  List<? extends List<?>> given =
                      code.transform(
                          UserValues.published(plan.input(), record.values(), rejection::set));
                  return rejection.get() != null ? List.of() : List.<List<?>>copyOf(given);
                });
    String message = rejection.get();
    if (message != null) {
      return List.<Runnable>of(
              () ->
                  passBad(
                      record.withFault(
                          Fault.of(ErrorCode.REJECTED, plan.code().withoutSecrets(message)))))
          .iterator();
    } else if (results.isEmpty() && !plan.siblings().hasGiven(record)) {
      return List.<Runnable>of(() -> ports.account(false)).iterator();
    }
    return plan.siblings().emit(record, new Results(record, results));
  }

  private void passBad(DataRecord bad) {
    if (!ports.divert(0, bad)) {
      Object[] unknown =
          Collections.nCopies(plan.output().size(), requireNonNull(bad.fault()).elsewhere())
              .toArray();
      ports.passOn(new DataRecord(unknown, plan.siblings().bad(bad).origin(), bad.fault()));
    }
  }

  private final class Results implements Siblings.Family {
    private final List<List<?>> records;

    /** As bits, the fields that were the same in all when the record first came here. */
    private final long shared;

    Results(DataRecord from, List<List<?>> records) {
      this.records = records;
      Long before = from.origin().markOf(plan.siblings().markFor(SHARED));
      this.shared = before == null ? sharedNow() : before;
    }

    private long sharedNow() {
      long bits = 0;
      int width = records.size() < 2 ? 0 : records.stream().mapToInt(List::size).min().orElse(0);
      for (int field = 0; field < Math.min(width, Long.SIZE); field++) {
        int at = field;
        Object first = records.get(0).get(at);
        bits |=
            records.stream().allMatch(each -> Objects.equals(each.get(at), first)) ? 1L << at : 0;
      }
      return bits;
    }

    @Override
    public long size() {
      return records.size();
    }

    /**
     * Without what they share, which a correction may change, as it may an unpivot's kept fields.
     */
    @Override
    public long checksum(long index) {
      List<?> given = records.get((int) index);
      return Siblings.checksum(
          index + 1,
          IntStream.range(0, given.size())
              .filter(field -> field >= Long.SIZE || (shared >>> field & 1) == 0)
              .mapToObj(field -> UserValues.valueOf(given.get(field)))
              .toArray());
    }

    @Override
    public void emit(long index, DataRecord marked) {
      List<?> given = records.get((int) index);
      if (given.size() != plan.output().size()) {
        throw new DroverException(
            ErrorCode.USER_CODE_FAILED,
            "%s gave %d values for %d outputFields, at %s."
                .formatted(
                    plan.className(),
                    given.size(),
                    plan.output().size(),
                    marked.origin().describe()));
      }
      @Nullable Object[] values = new Object[given.size()];
      Fault fault = null;
      for (int position = 0; position < values.length; position++) {
        Field field = plan.output().get(position);
        Object value = UserValues.valueOf(given.get(position));
        try {
          values[position] = field.accept(value);
        } catch (BadValue e) {
          Fault own = e.fault().inField(field.id(), Values.textOrNull(value));
          values[position] = own;
          fault = fault == null ? own : fault.and(own);
        }
      }
      if (fault == null || !ports.divert(0, marked.withFault(fault))) {
        Origin origin = marked.origin();
        ports.emit(
            new DataRecord(
                values,
                records.size() > 1
                    ? origin.marked(plan.siblings().markFor(SHARED), shared)
                    : origin,
                fault));
      }
    }

    @Override
    public void refuse(DataRecord record) {
      passBad(record.withFault(plan.siblings().othersChanged()));
    }
  }
}
