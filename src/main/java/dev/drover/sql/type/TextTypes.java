package dev.drover.sql.type;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.drover.record.BadValue;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import java.nio.charset.Charset;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of text fields whose stored spelling can be told without asking the database. */
public final class TextTypes {
  static final Pattern UUID = Pattern.compile("\\{?(?:\\p{XDigit}{4}-?){7}\\p{XDigit}{4}}?");

  private TextTypes() {}

  /** As the database would refuse it, so that a dry run knows too. */
  private static BadValue refused(Object value, String why) {
    return new BadValue(ErrorCode.CONSTRAINT_VIOLATED, Values.quote(value) + " " + why);
  }

  private static String unpadded(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  /** CHAR, in which spaces at the end mean nothing. */
  public record Padded() implements ColumnType {
    @Override
    public @Nullable Object read(ResultSet row, int index, Field field) throws SQLException {
      String text = row.getString(index);
      return text == null ? null : unpadded(text);
    }

    @Override
    public Object fit(Object value) {
      return unpadded((String) value);
    }
  }

  /** Text that is limited in bytes, where the database would cut some values without an error. */
  public record Limited(long mostBytes, Charset charset) implements ColumnType {
    @Override
    public Object fit(Object value) {
      String text = (String) value;
      if (4L * text.length() > mostBytes && text.getBytes(charset).length > mostBytes) {
        throw new BadValue(
            ErrorCode.TOO_LONG,
            "%s has more than the %d bytes that the column holds. Shorten it, or widen the column."
                .formatted(Values.quote(text), mostBytes));
      }
      return text;
    }

    @Override
    public boolean keepsAsGiven() {
      return true;
    }
  }

  /** One with its dashes in odd places is left for the database to judge. */
  public record Uuid() implements ColumnType {
    @Override
    public Object fit(Object value) {
      String given = Spelling.strip((String) value);
      if (!given.replaceAll("[-{}]", "").matches("\\p{XDigit}{32}")) {
        throw refused(value, "is no UUID, which has 32 hexadecimal digits. Correct it.");
      } else if (!UUID.matcher(given).matches()) {
        return value;
      }
      StringBuilder text =
          new StringBuilder(
              given.toLowerCase(Locale.ROOT).replace("-", "").replace("{", "").replace("}", ""));
      return text.insert(20, '-').insert(16, '-').insert(12, '-').insert(8, '-').toString();
    }
  }

  /** MariaDB's TIME. It would read 930 as nine and a half minutes, and drop a date. */
  public record Time(int secondDigits) implements ColumnType {
    private static final Pattern FORM =
        Pattern.compile("(-?)(\\d{1,3}):(\\d\\d?)(?::(\\d\\d?)(?:\\.(\\d+))?)?");

    @Override
    public String selected(String column) {
      return "CONCAT(" + column + ")";
    }

    @Override
    public Object fit(Object value) {
      Matcher parts = FORM.matcher(Spelling.strip((String) value));
      if (!parts.matches()) {
        throw BadValue.of(value, "is no time. Write it as 09:30 or 09:30:00.");
      }
      if (Integer.parseInt(parts.group(2)) > 838
          || Integer.parseInt(parts.group(3)) > 59
          || Integer.parseInt(twoDigits(parts.group(4))) > 59) {
        throw NumberTypes.outOfRange(value, "up to 838 hours, 59 minutes and 59 seconds");
      }
      String decimals = requireNonNullElse(parts.group(5), "") + "0".repeat(secondDigits);
      if (!decimals.substring(secondDigits).matches("0*")) {
        throw TemporalType.tooFine();
      }
      String time =
          String.join(
                  ":",
                  twoDigits(parts.group(2)),
                  twoDigits(parts.group(3)),
                  twoDigits(parts.group(4)))
              + (secondDigits == 0 ? "" : "." + decimals.substring(0, secondDigits));
      return time.matches("[0:.]*") ? time : parts.group(1) + time;
    }

    private static String twoDigits(@Nullable String digits) {
      int number = digits == null ? 0 : Integer.parseInt(digits);
      return (number < 10 ? "0" : "") + number;
    }
  }

  /** MariaDB's ENUM and SET. They would take a number for the member at that position. */
  public record Choice(List<String> members, boolean isSet, boolean ignoresCase)
      implements ColumnType {
    @Override
    public String ordered(String column) {
      return "CONCAT(" + column + ")";
    }

    @Override
    public Object fit(Object value) {
      String given = unpadded((String) value);
      if (!isSet) {
        return member(given);
      }
      return Stream.of(given.split(",", -1))
          .map(this::member)
          .distinct()
          .sorted(Comparator.comparingInt(members::indexOf))
          .collect(joining(","));
    }

    /** Beyond ASCII, only the database knows which texts its collation takes for a member. */
    private String member(String given) {
      if (members.contains(given)) {
        return given;
      } else if (given.strip().matches("[+-]?\\d+")) {
        throw BadValue.of(given, noMember());
      }
      List<String> alike =
          members.stream()
              .filter(member -> ignoresCase && folded(member).equals(folded(given)))
              .toList();
      if (alike.isEmpty() && (given + members).matches("\\p{Print}*") && !given.isEmpty()) {
        throw refused(given, noMember());
      }
      return alike.size() == 1 ? alike.get(0) : given;
    }

    private String noMember() {
      return "is none of the column's values: %s."
          .formatted(Values.quote(String.join(", ", members)));
    }

    private static String folded(String text) {
      return java.text.Normalizer.normalize(text, java.text.Normalizer.Form.NFD)
          .replaceAll("\\p{M}", "")
          .toLowerCase(Locale.ROOT);
    }
  }
}
