package dev.drover.scratch;
import dev.drover.record.Change;
import dev.drover.record.Key;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some changes, deflated, as the journal stores them. The form never changes its meaning.
 *
 * @param bytes a flag for {@link #isOutline}, then the deflated count and changes
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record ChangeBlock(int size, byte[] bytes) {
  public static final Codec<ChangeBlock> CODEC = Codec.of(
      (out, block) -> { out.writeInt(block.size); out.writeInt(block.bytes.length); out.write(block.bytes); },
      in -> { ChangeBlock block = new ChangeBlock(in.readInt(), new byte[in.readInt()]); in.readFully(block.bytes); return block; });

  public static ChangeBlock of(List<Change> changes) { return pack(changes, false); }

  /** Of inserted rows, only the key and a checksum: all that an undo needs, at a tenth of the size. */
  public static ChangeBlock outlining(List<@Nullable Object[]> inserted, List<Integer> key) {
    RowChecksum checksum = new RowChecksum();
    List<Change> outlines = new ArrayList<>(inserted.size());
    inserted.forEach(row -> outlines.add(new Change(null, Key.of(row, key).plus(checksum.of(row)).values())));
    return pack(outlines, true); }

  private static ChangeBlock pack(List<Change> changes, boolean isOutline) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    bytes.write(isOutline ? 1 : 0);
    Deflated.write(changes, Codecs.CHANGE, bytes);
    return new ChangeBlock(changes.size(), bytes.toByteArray()); }

  /** Whether each change's {@code after} is a key followed by a {@link RowChecksum}. */
  public static boolean isOutline(byte[] stored) { return stored[0] == 1; }

  public static List<Change> unpack(byte[] stored) { return Deflated.read(new ByteArrayInputStream(stored, 1, stored.length - 1), Codecs.CHANGE); }
}
