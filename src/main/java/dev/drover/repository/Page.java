package dev.drover.repository;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.drover.definition.Json;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Values;
import dev.drover.record.flow.Chunk;
import dev.drover.record.flow.Iterators;
import dev.drover.record.row.Key;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A part of a list. {@code next} is where to go on from, or null at the end. */
public record Page<T>(List<T> items, @Nullable String next) {
  /** How many rows to fetch at once where each may have a megabyte. */
  public static final int LARGE_ROWS_AT_A_TIME = 20;

  /** Makes a page, which is cut short if its items are large. */
  public static final class Builder<T> {
    private static final long MOST_BYTES = 4 * Chunk.MOST_BYTES;

    private final int limit;
    private final Predicate<T> wanted;
    private final List<T> items = new ArrayList<>();
    private long bytes;
    private Key last = Key.EMPTY;
    private boolean hasMore;

    public Builder(int limit) {
      this(limit, item -> true);
    }

    /** It passes over the items that are not wanted. */
    public Builder(int limit, Predicate<T> wanted) {
      this.limit = limit;
      this.wanted = wanted;
    }

    /** False once the page is full, and the item is left for the next. */
    public boolean add(T item, Key place, long weight) {
      if (hasMore || !wanted.test(item)) {
        return !hasMore;
      }
      hasMore = items.size() == limit || bytes > MOST_BYTES;
      if (!hasMore) {
        items.add(item);
        bytes += weight;
        last = place;
      }
      return !hasMore;
    }

    /** Whether an item has been left for the next page. */
    public boolean isFull() {
      return hasMore;
    }

    public Page<T> build() {
      return new Page<>(
          items,
          hasMore
              ? Base64.getUrlEncoder()
                  .withoutPadding()
                  .encodeToString(
                      Json.write(Arrays.stream(last.values()).map(Values::textOrNull).toList())
                          .getBytes(UTF_8))
              : null);
    }
  }

  /** The items of all pages, each of which is read when it is reached. */
  public static <T> Iterable<T> all(Function<@Nullable String, Page<T>> after) {
    return () ->
        Iterators.flatten(
            Iterators.<Page<T>>fetching(
                    last ->
                        last.isPresent() && last.get().next == null
                            ? List.of()
                            : List.of(after.apply(last.map(Page::next).orElse(null))))
                .iterator(),
            page -> page.items.iterator());
  }

  /** For a list that goes down by number: the number to go on below. */
  public static long numberAfter(@Nullable String next) {
    return next == null || next.isEmpty()
        ? Long.MAX_VALUE
        : (Long) requireNonNull(place(next, List.of(FieldType.INTEGER)).values()[0]);
  }

  /** For a list that goes up by name: the name to go on after, or the empty one. */
  public static String nameAfter(@Nullable String next) {
    return next == null || next.isEmpty()
        ? ""
        : (String) requireNonNull(place(next, List.of(FieldType.STRING)).values()[0]);
  }

  /** The place that a page's {@code next} stands for, or the empty key for the start. */
  public static Key place(@Nullable String next, List<FieldType> types) {
    if (next == null || next.isEmpty()) {
      return Key.EMPTY;
    }
    try {
      JsonNode parts = Json.MAPPER.readTree(Base64.getUrlDecoder().decode(next));
      @Nullable Object[] values = new Object[types.size()];
      for (int part = 0; part < values.length; part++) {
        values[part] = Values.convert(parts.required(part).textValue(), types.get(part));
        // Only a version's start, which comes last, can be null.
        if (values[part] == null
            && (part == 0 || part < values.length - 1 || !types.get(part).isTemporal())) {
          throw new IllegalArgumentException("a part is missing");
        }
      }
      return new Key(values);
    } catch (IOException | IllegalArgumentException | BadValue e) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST, "after takes the next of an earlier page of this list.", e);
    }
  }
}
