package dev.drover.connection;

import dev.drover.definition.Place;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A kind of outside system, known by how its URL starts. No answer repeats the URL, which may hold
 * a secret by mistake.
 */
public interface ConnectionType {
  /** Such as {@code jdbc:mariadb}. */
  List<String> schemes();

  ConnectionKind kind();

  /** Which of {@link Access#specialKeys} it has. */
  Set<String> specialKeys();

  /** Notes what is wrong with the keys beside the URL. */
  void check(Access access, Place place);

  /**
   * Connects and signs in, and changes nothing. Gives what it found, or throws why it could not.
   */
  String test(String label, Access access, Path scratchFile);

  /** What is wrong with a URL of one of its schemes. It does not connect. */
  Optional<String> problemWith(String url);

  /**
   * Equal for two URLs that lead to the same place, whatever their options. Runs take turns by it.
   */
  String addressOf(String url);
}
