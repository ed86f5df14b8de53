package dev.drover.formula;

import dev.drover.record.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A word of a formula; {@code position} counts characters from 1. */
record Token(Kind kind, String text, int position) {
  enum Kind {
    NUMBER,
    STRING,
    NAME,
    PARAMETER,
    SYMBOL,
    END
  }

  private static final Pattern WORD =
      Pattern.compile(
          "(?<number>(?:\\d+(?:\\.\\d+)?|\\.\\d+)(?:[eE][-+]?\\d{1,3})?(?![\\w.]))"
              + "|(?<name>\\w+(?:\\.[A-Za-z]\\w*)?)|\\$(?<parameter>\\w+)|<>|<=|>=|[-+*/=<>?:,()\\[\\]]");

  static List<Token> scan(String formula) {
    List<Token> tokens = new ArrayList<>();
    Matcher word = WORD.matcher(formula);
    int at = 0;
    while (at < formula.length()) {
      char first = formula.charAt(at);
      if (Character.isWhitespace(first)) {
        at++;
      } else if (first == '"' || first == '\'') {
        int end = endOfString(formula, at);
        String quote = String.valueOf(first);
        tokens.add(
            new Token(
                Kind.STRING, formula.substring(at + 1, end).replace(quote + quote, quote), at + 1));
        at = end + 1;
      } else if (word.region(at, formula.length()).lookingAt()) {
        tokens.add(new Token(kindOf(word), word.group(), at + 1));
        at = word.end();
      } else {
        throw new FormulaException(
            "%s at position %d has no meaning in a formula.%s"
                .formatted(
                    Values.quote(Character.toString(formula.codePointAt(at))),
                    at + 1,
                    hintFor(first)));
      }
    }
    tokens.add(new Token(Kind.END, "", formula.length() + 1));
    return tokens;
  }

  private static Kind kindOf(Matcher word) {
    if (word.group("number") != null) {
      return Kind.NUMBER;
    } else if (word.group("name") != null) {
      return Kind.NAME;
    }
    return word.group("parameter") != null ? Kind.PARAMETER : Kind.SYMBOL;
  }

  private static int endOfString(String formula, int start) {
    char quote = formula.charAt(start);
    int at = formula.indexOf(quote, start + 1);
    while (at >= 0 && at + 1 < formula.length() && formula.charAt(at + 1) == quote) {
      at = formula.indexOf(quote, at + 2);
    }
    if (at < 0) {
      throw new FormulaException(
          "The text that starts at position %d has no closing quote.".formatted(start + 1));
    }
    return at;
  }

  private static String hintFor(char character) {
    return switch (character) {
      case '!' -> " Write <> or NOT.";
      case '&', '|' -> " Write AND or OR; + joins strings.";
      case '%' -> " Write MOD.";
      case '$' -> " A formula reads a parameter as $name.";
      default -> "";
    };
  }

  /** Whether this is the symbol or keyword. */
  boolean is(String word) {
    return (kind == Kind.SYMBOL || kind == Kind.NAME) && text.equalsIgnoreCase(word);
  }
}
