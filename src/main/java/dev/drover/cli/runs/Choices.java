package dev.drover.cli.runs;

import dev.drover.run.queue.RunStatus;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;

/** The values that the shell offers for an option. */
final class Choices {
  private Choices() {}

  static final class Statuses implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return Stream.of(RunStatus.values()).map(RunStatus::label).iterator();
    }
  }

  static final class ListFormats implements Iterable<String> {
    @Override
    public Iterator<String> iterator() {
      return List.of("csv", "xlsx", "html").iterator();
    }
  }
}
