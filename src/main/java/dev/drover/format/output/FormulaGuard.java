package dev.drover.format.output;

import java.util.regex.Pattern;

/** Keeps a spreadsheet from running text that it opens from a delimited file. */
public final class FormulaGuard {
  private static final String FORMULA_STARTS = "=+-@\t\r";
  private static final Pattern NUMBER =
      Pattern.compile("[-+](\\d++([.,]\\d++)*+|[.,]\\d++)([eE][-+]?\\d++)?");

  private FormulaGuard() {}

  public static boolean isNeeded(String text) {
    return !text.isEmpty()
        && FORMULA_STARTS.indexOf(text.charAt(0)) >= 0
        && !NUMBER.matcher(text).matches();
  }

  public static String apply(String text) {
    return isNeeded(text) ? "'" + text : text;
  }
}
