package dev.drover.task;

import dev.drover.plan.Endpoint;
import dev.drover.plan.Parameters;
import dev.drover.plan.StepDefinition;
import dev.drover.record.DroverException;
import dev.drover.repository.Catalog;
import dev.drover.repository.FilesFolder;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The places that steps read and write, each under one spelling. It connects to nothing. */
public record StepLocations(Catalog catalog, FilesFolder files, Parameters parameters) {
  private static final String FILE = "file:";

  /** Empty for a step that writes nothing, or whose target is a problem that planning reports. */
  public Optional<String> written(StepDefinition step) {
    return address(step.behaviour().writes());
  }

  /**
   * The places that a run takes its turn at. A table's name without its schema is one too, since
   * another object may spell it so.
   */
  public Stream<String> claimed(StepDefinition step) {
    return written(step).stream()
        .flatMap(
            address ->
                Stream.of(
                    address, address.startsWith(FILE) ? address : Catalog.withoutSchema(address)));
  }

  Optional<String> read(StepDefinition step) {
    return address(step.behaviour().reads());
  }

  Optional<String> exported(StepDefinition step) {
    return Optional.ofNullable(step.behaviour().onError())
        .flatMap(onError -> address(Endpoint.of(null, onError.export().file())));
  }

  boolean reads(StepDefinition step, Set<String> written) {
    return read(step)
        .filter(
            address ->
                written.contains(address)
                    || (address.contains("*")
                        && written.stream().anyMatch(target -> target.startsWith(FILE))))
        .isPresent();
  }

  private Optional<String> address(Endpoint endpoint) {
    String object = endpoint.object();
    try {
      return object != null
          ? Optional.of(catalog.addressOf(object))
          : Optional.ofNullable(endpoint.file())
              .map(parameters::fill)
              .map(
                  path ->
                      FILE
                          + (endpoint.connection() == null
                              ? files.nameOf(path)
                              : catalog.connection(endpoint.connection()).placeOf(path)));
    } catch (DroverException reportedByPlanning) {
      return Optional.empty();
    }
  }
}
