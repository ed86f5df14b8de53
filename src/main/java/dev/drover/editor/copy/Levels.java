package dev.drover.editor.copy;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Orders tables by their foreign keys. Those that refer to each other in a cycle share a level. */
final class Levels {
  private Levels() {}

  /**
   * Each level refers only to itself and to earlier ones. Parents that are not among the tables do
   * not count.
   */
  static List<List<String>> of(List<String> tables, Map<String, Set<String>> parents) {
    Set<String> chosen = Set.copyOf(tables);
    Map<String, Set<String>> reached = new HashMap<>();
    for (String table : tables) {
      Set<String> seen = new HashSet<>(Set.of(table));
      Deque<String> due = new ArrayDeque<>(seen);
      while (!due.isEmpty()) {
        for (String parent : parents.getOrDefault(due.pop(), Set.of())) {
          if (chosen.contains(parent) && seen.add(parent)) {
            due.add(parent);
          }
        }
      }
      reached.put(table, seen);
    }
    Function<String, Set<String>> ancestors = table -> requireNonNull(reached.get(table));
    Map<String, Integer> levels = new HashMap<>();
    // A table reaches more than any that it refers to outside its cycle.
    for (String table :
        tables.stream()
            .sorted(Comparator.comparingInt(one -> ancestors.apply(one).size()))
            .toList()) {
      levels.put(
          table,
          ancestors.apply(table).stream()
              .filter(ancestor -> !ancestors.apply(ancestor).contains(table))
              .mapToInt(ancestor -> requireNonNull(levels.get(ancestor)) + 1)
              .max()
              .orElse(0));
    }
    return List.copyOf(
        tables.stream()
            .collect(
                Collectors.groupingBy(
                    table -> requireNonNull(levels.get(table)), TreeMap::new, Collectors.toList()))
            .values());
  }
}
