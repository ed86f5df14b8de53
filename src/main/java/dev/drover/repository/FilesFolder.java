package dev.drover.repository;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.FileNames;
import dev.drover.record.Values;
import dev.drover.sql.Database;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.function.IORunnable;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/** The one folder that tasks may read and write. No path leaves it, by dots or by links. */
public final class FilesFolder {
  /** The {@link ClusterLock} of those who replace or move a file. */
  public static final String TURN = "files";

  /** Something to write into a file. */
  public interface Writing {
    void writeTo(OutputStream out) throws IOException;
  }

  /** The last moment of a write, at which it can still be refused. */
  private interface Replacing {
    void around(IORunnable replace) throws IOException;
  }

  private static final String DRAFT = ".drover-";

  private static final Pattern DRAFT_NAME = Pattern.compile(Pattern.quote(DRAFT) + "[0-9a-f-]{36}");

  /**
   * A draft is written in one go, so one that has stood still for this long has lost its writer.
   */
  private static final Duration DRAFT_LIFE = Duration.ofHours(1);

  private final Path root;

  /** Files that are read from a copy, by their real place. */
  private final Map<Path, NamedFile> copies = new ConcurrentHashMap<>();

  public FilesFolder(Path folder) throws IOException {
    root = (Files.isDirectory(folder) ? folder : Files.createDirectories(folder)).toRealPath();
  }

  /** This folder, in which that name has the copy's bytes until something is written to it. */
  public FilesFolder with(NamedFile copy) {
    FilesFolder seen = Uncheck.get(() -> new FilesFolder(root));
    seen.copies.put(resolve(copy.name()), copy);
    return seen;
  }

  /** The real place of a file or folder, which need not exist. */
  public Path resolve(String path) {
    if (path.matches("(?s)[A-Za-z][\\w+.-]+://.*")) {
      throw new DroverException(
          ErrorCode.PATH_NOT_ALLOWED,
          "A file is a path, and no URL. Only a connection names a host.");
    }
    try {
      Path wanted = root.resolve(path).normalize();
      if (!Path.of(path).isAbsolute() && wanted.startsWith(root)) {
        Path existing = wanted;
        while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
          existing = requireNonNull(existing.getParent());
        }
        Path real = existing.toRealPath().resolve(existing.relativize(wanted));
        if (real.startsWith(root)) {
          return real;
        }
      }
      throw notAllowed(path, null);
    } catch (InvalidPathException | IOException e) {
      throw notAllowed(path, e);
    }
  }

  /** The one spelling of a path. */
  public String nameOf(String path) {
    return root.relativize(resolve(path)).toString();
  }

  /**
   * As {@link #find}, but at least one, and as if the unwritten files were there under their names.
   */
  public List<NamedFile> match(String pattern, Map<String, Path> unwritten) {
    NamedFile dropped = copies.get(resolve(pattern));
    if (dropped != null && unwritten.isEmpty()) {
      // A * in its name is no pattern.
      return List.of(dropped);
    }
    Map<String, NamedFile> byName = new TreeMap<>();
    find(pattern).forEach(file -> byName.put(file.name(), file));
    com.google.re2j.Pattern form = FileNames.formOf(nameOf(pattern));
    copies.forEach(
        (place, copy) -> {
          if (byName.values().removeIf(file -> file.path().equals(place))
              || form.matches(root.relativize(place).toString())) {
            byName.put(copy.name(), copy);
          }
        });
    unwritten.forEach(
        (name, bytes) -> {
          if (form.matches(name)) {
            byName.put(name, new NamedFile(bytes, name));
          }
        });
    List<NamedFile> files = List.copyOf(byName.values());
    files.forEach(FilesFolder::requireDecodableName);
    if (files.isEmpty()) {
      throw new DroverException(
          ErrorCode.FILE_NOT_FOUND,
          "There is no file %s in the files folder. Check the path, upper and lower case included."
              .formatted(Values.quote(pattern)));
    }
    return files;
  }

  /** In name order. A {@code *} stands for any part of one name. */
  public List<NamedFile> find(String pattern) {
    resolve(pattern);
    List<String> paths = List.of("");
    for (Path part : Path.of(pattern).normalize()) {
      paths =
          paths.stream()
              .flatMap(
                  folder ->
                      namesIn(folder, part.toString()).stream()
                          .map(name -> folder.isEmpty() ? name : folder + "/" + name))
              .toList();
    }
    return paths.stream()
        .sorted()
        .map(path -> new NamedFile(resolve(path), path))
        .filter(file -> Files.isRegularFile(file.path()) || hasUndecodableName(file))
        .toList();
  }

  /** Java lists such a file under a name by which it cannot be opened. */
  private static boolean hasUndecodableName(NamedFile file) {
    return file.name().contains("\uFFFD") && Files.notExists(file.path());
  }

  public static void requireDecodableName(NamedFile file) {
    if (hasUndecodableName(file)) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "The name %s is not in UTF-8, so the file cannot be opened. Rename it."
              .formatted(Values.quote(file.name())));
    }
  }

  /**
   * Makes the folder if need be. A file of that name that is there already stays, and this one gets
   * a number.
   */
  public void moveInto(String folder, String path) {
    String name = Path.of(path).getFileName().toString();
    Path from = resolve(path.substring(0, path.length() - name.length()));
    if (from.equals(resolve(folder))) {
      throw new DroverException(
          ErrorCode.UNWRITABLE_FILE,
          "%s leads back to the folder of %s, which would be loaded again. Choose another."
              .formatted(Values.quote(folder), Values.quote(path)));
    }
    Path target = resolve(folder + "/" + name);
    for (int number = 2; Files.exists(target); number++) {
      target = resolve(folder + "/" + FileNames.numbered(name, number));
    }
    try {
      Files.createDirectories(target.getParent());
      Files.move(from.resolve(name), target);
    } catch (IOException e) {
      throw new DroverException(
          ErrorCode.UNWRITABLE_FILE,
          "%s could not be moved to %s: %s."
              .formatted(Values.quote(path), Values.quote(folder), reasonOf(e)),
          e);
    }
  }

  /** The names in a folder, in order, without hidden files and spreadsheets' lock files. */
  public List<String> list(String folder) {
    try (Stream<Path> entries = Files.list(resolve(folder))) {
      return entries
          .filter(this::staysInside)
          .map(entry -> entry.getFileName().toString())
          .filter(name -> !name.startsWith(".") && !name.startsWith("~$"))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          "The folder %s cannot be listed. Check its permissions.".formatted(Values.quote(folder)),
          e);
    }
  }

  /** The file appears whole or not at all. Missing folders are made. */
  public void write(String path, Writing writing) {
    write(path, writing, IORunnable::run);
  }

  /**
   * As {@link #write}, in turn with the writers of every instance, and only if the check passes
   * then.
   */
  public void writeInTurn(String path, Writing writing, Database repository, Runnable check) {
    write(
        path,
        writing,
        replace -> {
          try {
            repository.transact(
                session -> {
                  ClusterLock.take(session, TURN);
                  check.run();
                  replace.run();
                  return true;
                });
          } catch (UncheckedIOException e) {
            throw e.getCause();
          }
        });
  }

  /** A link is removed, and not what it leads to. */
  public void deleteInTurn(String path, Database repository) {
    if (resolve(path).equals(root)) {
      throw notAllowed(path, null);
    }
    Path named = Path.of(path).normalize();
    Path entry = resolve(Objects.toString(named.getParent(), "")).resolve(named.getFileName());
    repository.transact(
        session -> {
          ClusterLock.take(session, TURN);
          try {
            Files.delete(entry);
            return true;
          } catch (NoSuchFileException e) {
            throw new DroverException(
                ErrorCode.NOT_FOUND,
                "There is no file " + Values.quote(path) + " in the files folder.",
                e);
          } catch (IOException e) {
            throw new DroverException(
                ErrorCode.UNWRITABLE_FILE,
                "%s could not be deleted: %s."
                    .formatted(
                        Values.quote(path),
                        e instanceof DirectoryNotEmptyException ? "it is not empty" : reasonOf(e)),
                e);
          }
        });
  }

  private void write(String path, Writing writing, Replacing replacing) {
    Path target = writable(path);
    Path draft = target.resolveSibling(DRAFT + UUID.randomUUID());
    try {
      Files.createDirectories(target.getParent());
      removeAbandonedDrafts(requireNonNull(target.getParent()), 1);
      try (FileChannel file =
          FileChannel.open(draft, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
        OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file));
        writing.writeTo(CloseShieldOutputStream.wrap(out));
        out.flush();
        file.force(true);
      }
      if (Files.exists(target) && Files.getFileStore(target).supportsFileAttributeView("posix")) {
        Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(target));
      }
      replacing.around(() -> Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE));
      copies.remove(target);
    } catch (IOException e) {

      throw new DroverException(
          DroverException.isDiskFull(e) ? ErrorCode.DISK_FULL : ErrorCode.UNWRITABLE_FILE,
          "%s could not be written: %s. Check the folder's permissions and free space."
              .formatted(Values.quote(path), reasonOf(e)),
          e);
    } finally {
      FileUtils.deleteQuietly(draft.toFile());
    }
  }

  /** Without the server's own paths. */
  private static String reasonOf(IOException failure) {
    if (failure instanceof FileAlreadyExistsException) {
      return "a file is in the way";
    } else if (failure instanceof AccessDeniedException) {
      return "permission is denied";
    }
    return requireNonNullElse(
        failure instanceof FileSystemException refusal ? refusal.getReason() : failure.getMessage(),
        "the file system refused");
  }

  /** Removes what killed processes were writing, in every folder. */
  public void removeAbandonedDrafts() {
    Uncheck.run(() -> removeAbandonedDrafts(root, Integer.MAX_VALUE));
  }

  private static void removeAbandonedDrafts(Path folder, int depth) throws IOException {
    Instant before = Instant.now().minus(DRAFT_LIFE);
    Files.walkFileTree(
        folder,
        Set.of(),
        depth,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
            if (attributes.isRegularFile()
                && attributes.lastModifiedTime().toInstant().isBefore(before)
                && DRAFT_NAME.matcher(file.getFileName().toString()).matches()) {
              FileUtils.deleteQuietly(file.toFile());
            }
            return FileVisitResult.CONTINUE;
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException goneOrClosed) {
            return FileVisitResult.CONTINUE;
          }
        });
  }

  /** The real place of a file to write. */
  public Path writable(String path) {
    Path target = resolve(path);
    if (Files.isDirectory(target)) {
      throw new DroverException(
          ErrorCode.PATH_NOT_ALLOWED, Values.quote(path) + " is a folder. Name a file in it.");
    }
    return target;
  }

  private List<String> namesIn(String folder, String pattern) {
    if (!pattern.contains("*")) {
      return List.of(pattern);
    }
    com.google.re2j.Pattern form = FileNames.formOf(pattern);
    return Files.isDirectory(resolve(folder))
        ? list(folder).stream().filter(form::matches).toList()
        : List.of();
  }

  private boolean staysInside(Path entry) {
    try {
      return entry.toRealPath().startsWith(root);
    } catch (IOException leadsNowhere) {
      return false;
    }
  }

  private static DroverException notAllowed(String path, @Nullable Exception cause) {
    return new DroverException(
        ErrorCode.PATH_NOT_ALLOWED,
        Values.quote(path)
            + " is not a path inside the files folder. Give it relative to that folder, such as"
            + " inbox/sales.csv.",
        cause);
  }
}
