package dev.drover.scratch;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;
import org.apache.commons.io.input.UnsynchronizedBufferedInputStream;

/** A list as compressed bytes. */
public final class Deflated {
  private Deflated() {}

  public static <T> void write(List<T> items, Codec<T> codec, OutputStream bytes) {
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (DataOutputStream out =
        new DataOutputStream(new UnlockedBuffer(new DeflaterOutputStream(bytes, deflater, 8192)))) {
      ValueCodec.writeNumber(out, items.size());
      for (T item : items) {
        codec.write(out, item);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
  }

  public static <T> List<T> read(InputStream bytes, Codec<T> codec) {
    try (DataInputStream in =
        new DataInputStream(
            new UnsynchronizedBufferedInputStream.Builder()
                .setInputStream(new InflaterInputStream(bytes))
                .get())) {
      List<T> items = new ArrayList<>();
      for (long left = ValueCodec.readNumber(in); left > 0; left--) {
        items.add(codec.read(in));
      }
      return items;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
