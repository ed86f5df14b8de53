package dev.drover.record;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.CRC32C;

/**
 * Tells whether bytes are the ones seen before. It guards against mistakes, not against forgery.
 */
public final class Fingerprint extends OutputStream {
  private final CRC32C first = new CRC32C();
  private final CRC32 second = new CRC32();
  private long size;

  public static String of(Path file) {
    try (Fingerprint fingerprint = new Fingerprint()) {
      Files.copy(file, fingerprint);
      return fingerprint.toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public static String of(String text) {
    Fingerprint fingerprint = new Fingerprint();
    byte[] bytes = text.getBytes(UTF_8);
    fingerprint.write(bytes, 0, bytes.length);
    return fingerprint.toString();
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    first.update(bytes, offset, length);
    second.update(bytes, offset, length);
    size += length;
  }

  @Override
  public String toString() {
    return "%08x%08x-%d".formatted(first.getValue(), second.getValue(), size);
  }
}
