package dev.drover.format.archive;

import static java.util.stream.Collectors.joining;

import dev.drover.format.FormatContext;
import dev.drover.format.NamedFile;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.settings.Limits;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipException;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * Unpacks {@code .gz} and {@code .zip} files whole, so that damage is found before a record moves.
 */
public record Archives(FormatContext context) {
  private static final int DOS_HIDDEN = 2;

  public static boolean isGzip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".gz");
  }

  public static boolean isZip(String name) {
    return name.toLowerCase(Locale.ROOT).endsWith(".zip");
  }

  /** A pattern without a folder matches in every folder. */
  public static boolean matches(String entry, String pattern) {
    return FilenameUtils.wildcardMatch(
        pattern.contains("/") ? entry : FilenameUtils.getName(entry), pattern, IOCase.INSENSITIVE);
  }

  /** The files that are no archives, and what the others hold. */
  public List<NamedFile> unpack(List<NamedFile> files, String entry) {
    return files.stream().flatMap(file -> unpack(file, entry).stream()).toList();
  }

  private List<NamedFile> unpack(NamedFile file, String entry) {
    if (!isGzip(file.name()) && !isZip(file.name())) {
      return List.of(file);
    }
    NamedFile pinned = file.pinned();
    try {
      Unpacking unpacking = new Unpacking(pinned);
      List<NamedFile> unpacked =
          isZip(file.name()) ? unpacking.unzip(entry) : List.of(unpacking.gunzip(pinned));
      pinned.requireUnchanged();
      return unpacked;
    } catch (IOException e) {
      pinned.requireUnchanged();
      // A full disk is told by the cause.
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          file.name()
              + " cannot be unpacked. It may be cut short or damaged, be protected by a password,"
              + " or be no archive. Get it again.",
          e);
    }
  }

  /** One archive, with the room that all of its files share. */
  private final class Unpacking {
    private final NamedFile archive;
    private long room;

    Unpacking(NamedFile archive) throws IOException {
      this.archive = archive;
      this.room = Files.size(archive.path()) * context.limits().unpackRatio();
    }

    /**
     * Not by the JDK's stream, which takes a cut after the first of several members for the end.
     */
    NamedFile gunzip(NamedFile packed) throws IOException {
      try (InputStream bytes = packed.open();
          InputStream plain =
              GzipCompressorInputStream.builder()
                  .setInputStream(bytes)
                  .setDecompressConcatenated(true)
                  .get()) {
        return keep(plain, packed.name());
      }
    }

    List<NamedFile> unzip(String pattern) throws IOException {
      try (ZipFile zip = ZipFile.builder().setPath(archive.path()).get()) {
        List<ZipArchiveEntry> visible =
            Collections.list(zip.getEntries()).stream()
                .filter(Archives::isVisibleFile)
                .sorted(Comparator.comparing(ZipArchiveEntry::getName))
                .toList();
        List<NamedFile> files = new ArrayList<>();
        for (ZipArchiveEntry entry : visible) {
          if (matches(entry.getName(), pattern)) {
            files.add(unzip(zip, entry));
          }
        }
        if (files.isEmpty()) {
          throw new DroverException(
              ErrorCode.FILE_NOT_FOUND,
              "%s has no file that matches %s. Its files are: %s."
                  .formatted(
                      archive.name(),
                      Values.quote(pattern),
                      visible.isEmpty()
                          ? "none"
                          : visible.stream()
                              .limit(30)
                              .map(entry -> Values.quote(entry.getName()))
                              .collect(joining(", "))));
        }
        return files;
      }
    }

    private NamedFile unzip(ZipFile zip, ZipArchiveEntry entry) throws IOException {
      String name = archive.name() + "/" + entry.getName();
      if (isZip(name)) {
        throw new DroverException(
            ErrorCode.UNREADABLE_FILE,
            name
                + " is an archive within an archive. Unpack it first, or leave it out with entry.");
      }
      try (CheckedInputStream bytes =
          new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
        NamedFile file = keep(bytes, name);
        if (bytes.getChecksum().getValue() != entry.getCrc()) {
          throw new ZipException("Wrong checksum in " + name);
        }
        return isGzip(name) ? gunzip(file) : file;
      }
    }

    private NamedFile keep(InputStream bytes, String name) throws IOException {
      Path copy = context.scratch().newFile();
      byte[] buffer = new byte[1 << 16];
      try (OutputStream out = Files.newOutputStream(copy)) {
        for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
          context.stopCheck().run();
          room -= count;
          if (room < 0) {
            throw new DroverException(
                ErrorCode.LIMIT_EXCEEDED,
                "%s unpacks to more than %d times its size. %s"
                    .formatted(
                        archive.name(),
                        context.limits().unpackRatio(),
                        Limits.raise("UNPACK_RATIO")));
          }
          out.write(buffer, 0, count);
        }
      }
      return new NamedFile(copy, name);
    }
  }

  private static boolean isVisibleFile(ZipArchiveEntry entry) {
    boolean isMarkedHidden =
        entry.getPlatform() == ZipArchiveEntry.PLATFORM_FAT
            && (entry.getExternalAttributes() & DOS_HIDDEN) != 0;
    return !entry.isDirectory()
        && !entry.isUnixSymlink()
        && !isMarkedHidden
        && Stream.of(entry.getName().split("/"))
            .noneMatch(part -> part.matches("(?s)\\.[^.].*|__MACOSX|~\\$.*"));
  }
}
