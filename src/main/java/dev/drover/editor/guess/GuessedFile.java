package dev.drover.editor.guess;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.drover.format.FileFormat;
import dev.drover.format.FormatContext;
import dev.drover.format.NamedFile;
import dev.drover.format.archive.Archives;
import dev.drover.format.registry.FileFormats;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a guess reads: a file, or the files of one kind in an archive.
 *
 * @param entry the provider's option, if the archive has files of other kinds too
 * @param named the format, if it was given
 * @param leftOut the archive's other files, by their paths in it
 */
public record GuessedFile(
    String name,
    List<NamedFile> files,
    @Nullable String entry,
    @Nullable FileFormats named,
    List<String> leftOut) {
  /** Of an archive, the files with the extension of the largest. */
  public static GuessedFile of(NamedFile file, @Nullable FileFormats named, FormatContext context) {
    List<NamedFile> all = new Archives(context).unpack(List.of(file), "*");
    String extension = FilenameUtils.getExtension(largest(all).name());
    GuessedFile whole = new GuessedFile(file.name(), all, null, named, List.of());
    return all.stream()
            .allMatch(each -> FilenameUtils.getExtension(each.name()).equalsIgnoreCase(extension))
        ? whole
        : whole.matching(extension.isEmpty() ? whole.pathOf(largest(all)) : "*." + extension);
  }

  private static NamedFile largest(List<NamedFile> files) {
    return Collections.max(files, Comparator.comparing(each -> each.path().toFile().length()));
  }

  /** The files with the columns of the largest, or that alone if no pattern picks just them. */
  GuessedFile alike(Function<NamedFile, @Nullable Object> columnsOf) {
    Object wanted = columnsOf.apply(largest(files));
    List<NamedFile> alike =
        files.stream()
            .filter(
                each -> {
                  Object own = columnsOf.apply(each);
                  return own == null || own.equals(wanted);
                })
            .toList();
    if (alike.equals(files)) {
      return this;
    }
    String[] paths = alike.stream().map(this::pathOf).toArray(String[]::new);
    String start = StringUtils.getCommonPrefix(paths);
    String extension = "*." + FilenameUtils.getExtension(paths[0]);
    // A later archive has other dates and numbers in its names.
    return Stream.of(start.replaceFirst("\\d[^/]*$", "") + extension, start + extension)
        .map(this::matching)
        .filter(picked -> picked.files().equals(alike))
        .findFirst()
        .orElseGet(() -> matching(pathOf(largest(files))));
  }

  private GuessedFile matching(String pattern) {
    Map<Boolean, List<NamedFile>> byMatch =
        files.stream().collect(partitioningBy(each -> Archives.matches(pathOf(each), pattern)));
    return new GuessedFile(
        name,
        requireNonNull(byMatch.get(true)),
        pattern,
        named,
        Stream.concat(
                leftOut.stream(), requireNonNull(byMatch.get(false)).stream().map(this::pathOf))
            .toList());
  }

  private String pathOf(NamedFile unpacked) {
    return unpacked.name().substring(name.length() + 1);
  }

  NamedFile first() {
    return files.get(0);
  }

  FileFormat format() {
    return named == null ? FileFormats.of(first().name()) : named.format();
  }
}
