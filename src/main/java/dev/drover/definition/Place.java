package dev.drover.definition;

import dev.drover.record.ErrorCode;
import dev.drover.record.Identifiers;
import dev.drover.record.Values;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A path in a definition, at which problems can be noted. All places of one root share a list. */
public final class Place {
  private static final int MOST_PROBLEMS = 1000;

  private record Noted(ErrorCode code, Problem problem) {}

  private final String path;
  private final List<Noted> noted;
  private final Set<String> unreadable;

  private Place(String path, List<Noted> noted, Set<String> unreadable) {
    this.path = path;
    this.noted = noted;
    this.unreadable = unreadable;
  }

  public static Place root() {
    return new Place("", new ArrayList<>(), new HashSet<>());
  }

  public Place key(String name) {
    return new Place(path.isEmpty() ? name : path + "." + name, noted, unreadable);
  }

  public Place index(int position) {
    return new Place(path + "[" + position + "]", noted, unreadable);
  }

  public void problem(String message) {
    problem(ErrorCode.INVALID_DEFINITION, message);
  }

  /** The code is the one that a run fails with, if this is the first problem. */
  public void problem(ErrorCode code, String message) {
    if (noted.size() < MOST_PROBLEMS && !isUnreadable()) {
      noted.add(new Noted(code, new Problem(path, message)));
    }
  }

  /** A placeholder stands here from now on, and what checks say about it would only mislead. */
  void unreadable(String message) {
    problem(message);
    unreadable.add(path);
  }

  private boolean isUnreadable() {
    for (int end = path.length();
        end > 0;
        end = Math.max(path.lastIndexOf('.', end - 1), path.lastIndexOf('[', end - 1))) {
      if (unreadable.contains(path.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  /** Checks an identifier's form, and that it is new among those seen so far. */
  public void identifier(String id, Set<String> seen) {
    if (!Identifiers.isValid(id)) {
      problem(Values.quote(id) + " is not a valid identifier. " + Identifiers.RULE);
    } else if (!seen.add(Identifiers.fold(id))) {
      problem(id + " is used twice. Identifiers are compared without regard to case.");
    }
  }

  public List<Problem> problems() {
    return noted.stream().map(Noted::problem).distinct().toList();
  }

  public void refuseIfProblems() {
    if (!noted.isEmpty()) {
      throw new InvalidDefinition(noted.get(0).code(), problems());
    }
  }

  public String path() {
    return path;
  }
}
