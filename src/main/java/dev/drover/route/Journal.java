package dev.drover.route;
import dev.drover.record.Change;
import dev.drover.record.Chunk;
import dev.drover.scratch.ChangeBlock;
import dev.drover.scratch.Pile;
import dev.drover.scratch.Scratch;
import java.util.ArrayList;
import java.util.List;

/** The changes of one transaction, packed as they come. */
final class Journal {
  private final Pile<ChangeBlock> blocks;
  private final List<Change> loose = new ArrayList<>();
  private long looseWeight;
  private long size;

  Journal(Scratch scratch) { blocks = new Pile<>(scratch, ChangeBlock.CODEC, block -> block.bytes().length); }

  void add(Change change) {
    loose.add(change);
    size++;
    looseWeight += change.weight();
    if (loose.size() == Chunk.MOST_RECORDS || looseWeight >= Chunk.MOST_BYTES) { packLoose(); } }

  void add(ChangeBlock block) {
    packLoose();
    if (block.size() > 0) { blocks.add(block); size += block.size(); } }

  private void packLoose() {
    if (!loose.isEmpty()) { blocks.add(ChangeBlock.of(loose)); loose.clear(); looseWeight = 0; } }

  long size() { return size; }

  Iterable<ChangeBlock> blocks() { packLoose(); return blocks; }
}
