package dev.drover.run;

import dev.drover.record.Change;
import dev.drover.record.Iterators;
import dev.drover.record.Key;
import dev.drover.record.Values;
import dev.drover.scratch.Codec;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.UnlockedBuffer;
import dev.drover.scratch.ValueCodec;
import dev.drover.sql.Session;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.ToLongFunction;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A list kept in compressed blocks: one a transaction, or more if it is large. */
record Blocks<T>(PieceTable table, Codec<T> codec, ToLongFunction<T> weigher) {
  static final Blocks<Change> JOURNAL =
      new Blocks<>(PieceTable.JOURNAL, Codecs.CHANGE, Change::weight);
  static final Blocks<Key> NOTES =
      new Blocks<>(PieceTable.NOTES, Codecs.KEY, note -> Values.weight(note.values()));

  /** A block's place is the number of items up to its end. */
  void add(Session session, long run, int step, long serial, long itemsBefore, Iterable<T> items)
      throws SQLException {
    AtomicLong place = new AtomicLong(itemsBefore);
    table.add(
        session,
        run,
        serial,
        Iterators.map(
            Iterators.batches(items, weigher).iterator(),
            batch ->
                new PieceTable.Item(
                    new PieceTable.Address(step, place.addAndGet(batch.size())), pack(batch))));
  }

  private byte[] pack(List<T> items) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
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
    return bytes.toByteArray();
  }

  List<T> unpack(PieceTable.Item block) {
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                new InflaterInputStream(new ByteArrayInputStream(block.bytes()))))) {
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
