package dev.drover.run.attempt;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.run.checkpoint.Checkpoints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The checkpoints that a run had when this attempt took it over. */
final class EarlierAttempts {
  private final Map<String, Checkpoints.Row> rows = new HashMap<>();

  void add(List<Checkpoints.Row> found) {
    found.forEach(row -> rows.put(row.step(), row));
  }

  Checkpoints.@Nullable Row get(String step) {
    return rows.get(step);
  }

  boolean reached(List<String> chain, Checkpoints.Phase phase) {
    return rowsOf(chain).anyMatch(row -> row.phase() == phase);
  }

  boolean hasCommitted(List<String> chain) {
    return rowsOf(chain).anyMatch(Checkpoints.Row::hasCommitted);
  }

  /** By step, of those that have one. */
  Map<String, String> fingerprints(List<String> chain) {
    Map<String, String> fingerprints = new HashMap<>();
    rowsOf(chain)
        .forEach(
            row ->
                Optional.ofNullable(row.fingerprint())
                    .ifPresent(fingerprint -> fingerprints.put(row.step(), fingerprint)));
    return fingerprints;
  }

  void requireSameInput(String provider, @Nullable String fingerprint) {
    Checkpoints.Row row = rows.get(provider);
    if (row != null && !Objects.equals(row.fingerprint(), fingerprint)) {
      throw new DroverException(
              ErrorCode.SOURCE_CHANGED,
              "The input is not what the run's committed transactions were made from. Put it"
                  + " back and resume the run, or start a new one.")
          .inStep(provider);
    }
  }

  private Stream<Checkpoints.Row> rowsOf(List<String> chain) {
    return chain.stream().map(rows::get).filter(Objects::nonNull);
  }
}
