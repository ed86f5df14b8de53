package dev.drover.step;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What a run has to say beside its errors. Others may read it while the run adds to it. */
public final class Warnings {
  private static final int MOST = 200;
  private static final int MOST_CHARACTERS = 2000;
  private final Set<String> messages = new LinkedHashSet<>();

  public Warnings() {}

  public Warnings(List<String> earlier) {
    messages.addAll(earlier);
  }

  public synchronized void add(String step, String message) {
    boolean isLong = message.codePointCount(0, message.length()) > MOST_CHARACTERS;
    String shown =
        isLong
            ? message.substring(0, message.offsetByCodePoints(0, MOST_CHARACTERS)) + "..."
            : message;
    messages.add(
        messages.size() < MOST
            ? step + ": " + shown
            : "There were more than " + MOST + " warnings. The rest are left out.");
  }

  public synchronized List<String> list() {
    return List.copyOf(messages);
  }
}
