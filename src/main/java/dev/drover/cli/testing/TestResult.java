package dev.drover.cli.testing;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.drover.cli.client.Screen;
import dev.drover.definition.Binder;
import java.util.List;

/**
 * How one test ended.
 *
 * @param lines what differed, or why it could not be run
 */
record TestResult(String file, String name, Verdict result, List<String> lines, double seconds) {
  enum Verdict {
    PASSED,
    FAILED,
    INVALID;

    @JsonValue
    String label() {
      return Binder.spell(this);
    }
  }

  void print() {
    System.out.printf(
        "%-7s %s%n", result.label(), Screen.plain(name.equals(file) ? file : file + ": " + name));
    lines.forEach(line -> System.out.println("  " + Screen.plain(line)));
  }
}
