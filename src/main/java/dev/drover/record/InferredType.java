package dev.drover.record;

import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column, parameter or result that declares none, as the whole task uses it. Planning
 * notes each use; the answers hold once it has seen them all.
 */
public final class InferredType {
  private final Set<FieldType> linkedAs = EnumSet.noneOf(FieldType.class);
  private final Set<FieldType> readAs = EnumSet.noneOf(FieldType.class);
  private final Set<FieldType> requiredAs = EnumSet.noneOf(FieldType.class);

  /** The columns that a formula chooses its values from. Its uses are theirs too. */
  private final List<InferredType> sources = new ArrayList<>();

  /** What formulas such as {@code Trim} make of it. */
  private final List<InferredType> cleaned = new ArrayList<>();

  private int longestString;
  private boolean ordered;
  private boolean orderedByFormula;
  private @Nullable InferredType mergedInto;

  // Kept up to date, since they are asked for each record.
  private FieldType settled = FieldType.UNTYPED;
  private FieldType kind = FieldType.UNTYPED;
  private boolean hasTextUse;

  /** Its values go into that field. */
  public void linkTo(Field field) {
    if (field.type() == FieldType.UNTYPED) {
      mergeWith(field.inferred());
      return;
    }
    note(
        uses -> {
          uses.linkedAs.add(field.type());
          if (field.type() == FieldType.STRING) {
            uses.longestString =
                Math.max(
                    uses.longestString,
                    field.length() == Field.UNLIMITED ? Integer.MAX_VALUE : field.length());
          }
        });
  }

  /** A formula or a step converts its values. */
  public void readAs(FieldType type) {
    note(uses -> uses.readAs.add(type));
  }

  /** As {@link #readAs}, where a field declared with another type would be refused. */
  public void requireAs(FieldType type) {
    note(uses -> uses.requiredAs.add(type));
    readAs(type);
  }

  public void noteCleanedAs(InferredType result) {
    note(uses -> uses.cleaned.add(result));
  }

  public void noteOrdered(boolean byFormula) {
    note(
        uses -> {
          uses.ordered = true;
          uses.orderedByFormula |= byFormula;
        });
  }

  private void note(Consumer<InferredType> use) {
    Set<InferredType> seen = new HashSet<>();
    Deque<InferredType> due = new ArrayDeque<>(List.of(this));
    while (!due.isEmpty()) {
      InferredType next = due.pop().shared();
      if (seen.add(next)) {
        use.accept(next);
        next.update();
        due.addAll(next.sources);
      }
    }
  }

  /** Some of its values are those of the other. */
  public void takeFrom(InferredType source) {
    shared().sources.add(source);
    source.copyUsesOf(this);
  }

  /** The values of both end up in one field, so that they have one type. */
  public void mergeWith(InferredType other) {
    InferredType kept = shared();
    InferredType gone = other.shared();
    if (!kept.equals(gone)) {
      kept.copyUsesOf(gone);
      gone.copyUsesOf(kept);
      kept.sources.addAll(gone.sources);
      kept.cleaned.addAll(gone.cleaned);
      gone.mergedInto = kept;
    }
  }

  public void copyUsesOf(InferredType other) {
    InferredType from = other.shared();
    note(
        to -> {
          to.linkedAs.addAll(from.linkedAs);
          to.readAs.addAll(from.readAs);
          to.requiredAs.addAll(from.requiredAs);
          to.longestString = Math.max(to.longestString, from.longestString);
          to.ordered |= from.ordered;
          to.orderedByFormula |= from.orderedByFormula;
        });
  }

  private InferredType shared() {
    InferredType last = this;
    while (last.mergedInto != null) {
      last = last.mergedInto;
    }
    return last;
  }

  private void update() {
    Set<FieldType> all = EnumSet.copyOf(linkedAs);
    all.addAll(readAs);
    kind = widest(all);
    hasTextUse = all.stream().anyMatch(FieldType::isText);
    if (all.stream().allMatch(FieldType::isText)) {
      settled = linkedAs.isEmpty() ? FieldType.UNTYPED : FieldType.TEXT;
    } else {
      settled = (kind == FieldType.UNTYPED || hasTextUse) ? FieldType.UNTYPED : widest(linkedAs);
    }
  }

  /** Of those that are not text. Untyped if there is none, or none holds the others. */
  private static FieldType widest(Set<FieldType> types) {
    return types.stream()
        .filter(type -> !type.isText())
        .reduce((left, right) -> left.widerOf(right).orElse(FieldType.UNTYPED))
        .orElse(FieldType.UNTYPED);
  }

  /**
   * The type of the fields that it is linked to. Untyped if there is none, or if any use needs the
   * text as it was read: {@code 007} must not reach a string as {@code 7}.
   */
  public FieldType settled() {
    return shared().settled;
  }

  /** What it is used as beside text: a number, a date or a boolean. Else untyped. */
  public FieldType kind() {
    return shared().kind;
  }

  /** Whether each use takes it as its {@link #kind}, and none as text. */
  public boolean isNeverText() {
    return kind() != FieldType.UNTYPED && !shared().hasTextUse;
  }

  /** Whether its order goes by what each value is, for want of a type. */
  public boolean isOrderedByValue() {
    return shared().ordered
        && (settled() == FieldType.UNTYPED || (settled().isText() && shared().orderedByFormula));
  }

  /** The value in its settled type. One that cannot be read so stays as it is. */
  public @Nullable Object settle(@Nullable Object value) {
    try {
      return settled() == FieldType.UNTYPED ? value : exact(value);
    } catch (BadValue unreadable) {
      return value;
    }
  }

  /** The value in its settled type, or else as text. */
  public @Nullable Object exact(@Nullable Object value) {
    Object converted = Values.convert(value, settledOrText());
    return converted instanceof BigDecimal number ? Values.plain(number) : converted;
  }

  public FieldType settledOrText() {
    return settled() == FieldType.UNTYPED ? FieldType.TEXT : settled();
  }

  /**
   * A declaration that serves every use, so none that rounds. Null if there is no use, or no such
   * declaration.
   */
  public @Nullable Field proposal(String id) {
    InferredType uses = shared();
    FieldType type = settled();
    if (isCleanedToValue()) {
      return null;
    }
    if (type == FieldType.UNTYPED || type.isText()) {
      boolean needsKind =
          kind() != FieldType.UNTYPED
              && (uses.ordered || !uses.requiredAs.stream().allMatch(FieldType::isText));
      if (needsKind && uses.requiredAs.stream().noneMatch(FieldType::isText)) {
        type = kind();
      } else if (needsKind || (uses.linkedAs.isEmpty() && uses.readAs.isEmpty())) {
        return null;
      } else {
        boolean isBounded =
            uses.readAs.isEmpty()
                && !uses.linkedAs.contains(FieldType.TEXT)
                && uses.longestString > 0
                && uses.longestString < Integer.MAX_VALUE;
        type = isBounded ? FieldType.STRING : FieldType.TEXT;
      }
    }
    int length = type == FieldType.STRING ? uses.longestString : Field.UNLIMITED;
    return new Field(id, id, type, length, Field.UNLIMITED, false, false);
  }

  /** Declared as text, it would stay text when it is cleaned, and be compared or joined as such. */
  private boolean isCleanedToValue() {
    return shared().cleaned.stream()
        .map(InferredType::shared)
        .anyMatch(
            result ->
                result.isOrderedByValue()
                    || !result.requiredAs.stream().allMatch(FieldType::isText)
                    || result.isCleanedToValue());
  }
}
