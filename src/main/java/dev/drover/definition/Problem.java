package dev.drover.definition;

/** One thing wrong with a definition, at a path such as {@code steps[2].inputs[1].from}. */
public record Problem(String path, String message) {
  @Override
  public String toString() {
    return path.isEmpty() ? message : path + ": " + message;
  }
}
