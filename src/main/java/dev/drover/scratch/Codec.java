package dev.drover.scratch;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;

/** Writes and reads one kind of item. */
public interface Codec<T> {
  /** The writing half of a codec. */
  interface Encoder<T> {
    void write(DataOutput out, T item) throws IOException;
  }

  /** The reading half of a codec. */
  interface Decoder<T> {
    T read(DataInput in) throws IOException;
  }

  void write(DataOutput out, T item) throws IOException;

  T read(DataInput in) throws IOException;

  static <T> Codec<T> of(Encoder<T> encoder, Decoder<T> decoder) {
    return new Codec<>() {
      @Override
      public void write(DataOutput out, T item) throws IOException {
        encoder.write(out, item);
      }

      @Override
      public T read(DataInput in) throws IOException {
        return decoder.read(in);
      }
    };
  }

  static byte[] bytesOf(org.apache.commons.io.function.IOConsumer<DataOutput> writing) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    writing.asConsumer().accept(new DataOutputStream(bytes));
    return bytes.toByteArray();
  }

  default byte[] encode(T item) {
    return bytesOf(out -> write(out, item));
  }

  default T decode(byte[] bytes) {
    try {
      return read(new DataInputStream(new ByteArrayInputStream(bytes)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
