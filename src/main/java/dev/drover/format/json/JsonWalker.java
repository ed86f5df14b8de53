package dev.drover.format.json;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.drover.record.DroverException;
import dev.drover.record.Values;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Goes through one JSON document, and stops at each of its records. */
final class JsonWalker {
  private static final int MOST_LISTED = 30;

  private final JsonParser parser;
  private final @Nullable String wanted;
  private final Function<String, DroverException> refusal;
  private final Deque<String> objects = new ArrayDeque<>();
  private final Set<String> arrays = new LinkedHashSet<>();
  private final List<String> chosen = new ArrayList<>();
  private boolean hasBegun;
  private boolean isInRecords;
  private long endOffset = -1;

  /**
   * Takes the dotted path of the records; null for the top-level array, or the top-level object's
   * only one.
   */
  JsonWalker(
      JsonParser parser, @Nullable String wanted, Function<String, DroverException> refusal) {
    this.parser = parser;
    this.wanted = wanted;
    this.refusal = refusal;
  }

  /** Once the first record has been asked for: the path of the array that was taken. */
  String chosen() {
    return chosen.get(0);
  }

  /** Of the bracket that closes the records, in bytes; or -1. */
  long endOffset() {
    return endOffset;
  }

  /**
   * Moves to the first token of the next record, which the caller reads to its end. False at the
   * document's end.
   */
  boolean next() throws IOException {
    if (!hasBegun) {
      hasBegun = true;
      begin();
    }
    while (isInRecords || !objects.isEmpty()) {
      JsonToken token = parser.nextToken();
      if (isInRecords && token != JsonToken.END_ARRAY) {
        return true;
      } else if (isInRecords) {
        isInRecords = false;
        endOffset = parser.currentTokenLocation().getByteOffset();
      } else if (token == JsonToken.END_OBJECT) {
        objects.pop();
      } else if (token != JsonToken.FIELD_NAME && meet(objects.element() + parser.currentName())) {
        return true;
      }
    }
    end();
    return false;
  }

  private void begin() throws IOException {
    JsonToken first = parser.nextToken();
    if (first == JsonToken.START_OBJECT) {
      objects.push("");
    } else if (first == JsonToken.START_ARRAY && wanted == null) {
      isInRecords = true;
      chosen.add("");
    } else {
      throw refusal.apply(
          first == null
              ? "the file is empty, and so is no JSON. Get it again."
              : first == JsonToken.START_ARRAY
                  ? "the JSON is an array, so it has no member %s. Leave that option out."
                      .formatted(Values.quote(requireNonNull(wanted)))
                  : "this is neither a JSON array nor an object. If it is no JSON, set format.");
    }
  }

  /** At the first token of a member's value. True if that is the one record. */
  private boolean meet(String path) throws IOException {
    JsonToken token = parser.currentToken();
    boolean isArray = token == JsonToken.START_ARRAY;
    boolean isChosen =
        wanted == null
            ? isArray && objects.size() == 1
            : path.equals(wanted) && (token.isStructStart() || token == JsonToken.VALUE_NULL);
    if (isChosen && chosen.size() < MOST_LISTED) {
      chosen.add(path);
    }
    if (isArray && arrays.size() < MOST_LISTED) {
      arrays.add(path);
    }
    if (isChosen && chosen.size() == 1) {
      isInRecords = isArray;
      return token == JsonToken.START_OBJECT;
    } else if (token == JsonToken.START_OBJECT) {
      objects.push(path + ".");
    } else {
      parser.skipChildren();
    }
    return false;
  }

  private void end() throws IOException {
    if (parser.nextToken() != null) {
      throw refusal.apply(
          "more follows the end of the JSON. If each line is a record, set format to jsonl.");
    } else if (chosen.size() != 1) {
      String listed = arrays.stream().map(Values::quote).collect(joining(", "));
      throw refusal.apply(
          (chosen.size() > 1
                  ? "the JSON has several arrays that may hold the records."
                  : wanted == null
                      ? "the top-level object has no array of records."
                      : "the JSON has no array at %s.".formatted(Values.quote(wanted)))
              + (arrays.isEmpty()
                  ? (wanted == null ? " If it is one record on one line, set format to jsonl." : "")
                  : chosen.size() > 1 && wanted != null
                      ? " Remove all but one."
                      : " Set json.records to one of: " + listed + "."));
    }
  }
}
