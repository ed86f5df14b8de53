package dev.drover.format;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a row of text names the columns, where no number or date below it shows that. */
public final class TextHeader {
  /** A place such as {@code Kansas City} is no name of a column. */
  private static final Pattern USUAL_NAME =
      Pattern.compile(
          "(?iu)(.*["
              + " _.-])?(id|key|code|sku|no|nr|number|(first|last|full|user|sur|nick|file|vor|nach)?name"
              + "|label|title|description|type|kind|category|group|status|address|country|e-?mail"
              + "|comments?|notes?|text|value|date|phone|url|language|currency|unit|department|role"
              + "|bezeichnung|beschreibung|nummer|adresse|nom|prénom|libellé|nombre|apellidos?|código"
              + "|descripción|nome|cognome|naam|имя|название|наименование|код|名前|名称|姓名|이름)"
              + "|(.*_)?(city|town|street|region|state|first|last|customer|supplier|company|product"
              + "|item|article|shop|colou?r|ort|stadt|straße|kunde|artikel|ville|pays|ciudad|país"
              + "|città|город|страна)");

  private static final Pattern DIGIT = Pattern.compile("\\d");
  private static final Pattern ADDRESS = Pattern.compile("@|://");
  private static final Pattern CAPITALS = Pattern.compile("\\p{Lu}+");
  private static final int FEWEST_REPEATING = 10;

  private TextHeader() {}

  /** Whether at least half of its texts are what columns are often called. */
  public static boolean hasUsualNames(List<String> texts) {
    return 2 * texts.stream().filter(USUAL_NAME.asMatchPredicate()).count()
        >= texts.stream().filter(text -> !text.isEmpty()).count();
  }

  /** Whether it has one such name, or is written unlike the rows below it. */
  static boolean standsOut(RawRow top, List<RawRow> below) {
    List<String> names = top.texts();
    List<List<String>> rows = below.stream().map(RawRow::texts).toList();
    if (leavesIndexUnnamed(names, rows)) {
      return true;
    }
    boolean differsInCase = false;
    boolean agreesInCase = false;
    for (int at = 0; at < names.size(); at++) {
      String name = names.get(at);
      List<String> column = filledAt(at, rows);
      if (USUAL_NAME.matcher(name).matches()) {
        return true;
      } else if (!name.isEmpty() && !column.isEmpty()) {
        if (isUnlike(name, column)) {
          return true;
        }
        boolean differs = column.stream().noneMatch(text -> hasCaseOf(name, text));
        differsInCase |= differs;
        agreesInCase |= !differs;
      }
    }
    // One value, such as iPhone or IBM, may be spelt unlike the rest of its column.
    return differsInCase && !agreesInCase && RowShape.filled(top) > 1;
  }

  /** As R and pandas do above the numbers of their rows. */
  private static boolean leavesIndexUnnamed(List<String> names, List<List<String>> rows) {
    List<String> index = filledAt(0, rows);
    return names.get(0).isEmpty()
        && !rows.isEmpty()
        && index.size() == rows.size()
        && index.get(0).matches("[01]")
        && index.stream().allMatch(text -> text.matches("\\d+"));
  }

  private static List<String> filledAt(int column, List<List<String>> rows) {
    return rows.stream()
        .filter(texts -> column < texts.size() && !texts.get(column).isEmpty())
        .map(texts -> texts.get(column))
        .toList();
  }

  private static boolean isUnlike(String name, List<String> column) {
    Map<String, Long> counts = column.stream().collect(groupingBy(text -> text, counting()));
    boolean aloneIsRare =
        column.size() >= FEWEST_REPEATING && !counts.containsValue(1L) && !counts.containsKey(name);
    int length = column.get(0).length();
    return aloneIsRare
        || Stream.of(
                DIGIT.asPredicate(),
                ADDRESS.asPredicate(),
                CAPITALS.asMatchPredicate().and(text -> text.length() == length))
            .anyMatch(
                sign -> column.size() > 1 && column.stream().allMatch(sign) && !sign.test(name));
  }

  /** Names are often all in small letters, or all in capitals. */
  private static boolean hasCaseOf(String name, String text) {
    if (Character.isLowerCase(name.codePointAt(0))) {
      return !Character.isUpperCase(text.codePointAt(0));
    }
    return name.codePoints().anyMatch(Character::isLowerCase)
        || name.codePoints().noneMatch(Character::isUpperCase)
        || text.codePoints().noneMatch(Character::isLowerCase);
  }
}
