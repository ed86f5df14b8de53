package dev.drover.run;

import dev.drover.record.Change;
import dev.drover.record.Iterators;
import dev.drover.scratch.Codecs;
import dev.drover.scratch.UnlockedBuffer;
import dev.drover.scratch.ValueCodec;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import java.util.zip.InflaterInputStream;

/** A consumer's changes, as one compressed block a transaction, or more if it is large. */
final class Journal {
  private Journal() {}

  /** A block's place is the number of changes up to its end. */
  static Iterator<PieceTable.Item> blocks(
      int stepNumber, Iterable<Change> changes, AtomicLong written) {
    return Iterators.map(
        Iterators.batches(changes, Change::weight).iterator(),
        batch ->
            new PieceTable.Item(
                new PieceTable.Address(stepNumber, written.addAndGet(batch.size())), pack(batch)));
  }

  private static byte[] pack(List<Change> changes) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    Deflater deflater = new Deflater(Deflater.BEST_SPEED);
    try (DataOutputStream out =
        new DataOutputStream(new UnlockedBuffer(new DeflaterOutputStream(bytes, deflater, 8192)))) {
      ValueCodec.writeNumber(out, changes.size());
      for (Change change : changes) {
        Codecs.CHANGE.write(out, change);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      deflater.end();
    }
    return bytes.toByteArray();
  }

  static List<Change> unpack(PieceTable.Item block) {
    try (DataInputStream in =
        new DataInputStream(
            new BufferedInputStream(
                new InflaterInputStream(new ByteArrayInputStream(block.bytes()))))) {
      List<Change> changes = new ArrayList<>();
      for (long left = ValueCodec.readNumber(in); left > 0; left--) {
        changes.add(Codecs.CHANGE.read(in));
      }
      return changes;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
