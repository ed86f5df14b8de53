package dev.drover.http.request;

import dev.drover.definition.Binder;
import dev.drover.record.BadValue;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FieldType;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the query parameters that several routes share. */
public final class Query {
  private static final int DEFAULT_ITEMS = 100;
  private static final int MOST_ITEMS = 10_000;
  private static final int MOST_WAIT_SECONDS = 86_400;

  private Query() {}

  public static int limit(@Nullable String text) {
    return text == null ? DEFAULT_ITEMS : number("limit", text, 1, MOST_ITEMS);
  }

  public static Duration backoff(@Nullable String seconds) {
    return Duration.ofSeconds(seconds == null ? 0 : number("wait", seconds, 0, MOST_WAIT_SECONDS));
  }

  public static int number(String name, String text, int least, int most) {
    if (!text.matches("\\d{1,9}")
        || Integer.parseInt(text) < least
        || Integer.parseInt(text) > most) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "%s is a whole number from %d to %d.".formatted(name, least, most));
    }
    return Integer.parseInt(text);
  }

  public static boolean flag(String name, @Nullable String text) {
    if (text != null && !text.matches("true|false")) {
      throw new DroverException(ErrorCode.INVALID_REQUEST, name + " is true or false.");
    }
    return "true".equals(text);
  }

  /** In UTC, unless it has an offset. */
  public static @Nullable LocalDateTime moment(String name, @Nullable String text) {
    try {
      return (LocalDateTime) Values.convert(text, FieldType.DATETIME);
    } catch (BadValue e) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          name + " is a time such as 2026-03-01 or 2026-03-01T09:30:00Z.",
          e);
    }
  }

  public static <E extends Enum<E>> @Nullable E choice(
      String name, @Nullable String text, Class<E> type) {
    List<String> words = Stream.of(type.getEnumConstants()).map(Binder::spell).toList();
    if (text != null && !words.contains(text)) {
      throw new DroverException(
          ErrorCode.INVALID_REQUEST,
          "%s is one of: %s.%s"
              .formatted(name, String.join(", ", words), Identifiers.suggestion(text, words)));
    }
    return text == null ? null : type.getEnumConstants()[words.indexOf(text)];
  }
}
