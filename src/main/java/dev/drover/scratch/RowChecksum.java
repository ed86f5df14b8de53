package dev.drover.scratch;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/** Tells whether a row has changed. Checksums are stored, so the way they are made never changes. */
public final class RowChecksum {
  private final CRC32C crc = new CRC32C();
  private final DataOutputStream out = new DataOutputStream(new UnlockedBuffer(new CheckedOutputStream(OutputStream.nullOutputStream(), crc)));

  public long of(@Nullable Object[] row) {
    try {
      crc.reset();
      ValueCodec.PLAIN.write(out, row);
      out.flush();
      return (int) crc.getValue();
    } catch (IOException e) { throw new UncheckedIOException(e); } }
}
