package dev.drover.consumer.file;

import dev.drover.consumer.ConsumerPlanner;
import dev.drover.format.FormatWriter;
import dev.drover.format.archive.Archives;
import dev.drover.format.archive.GzipWriter;
import dev.drover.format.registry.FormatOptions;
import dev.drover.plan.Planning;
import dev.drover.plan.Writing;
import dev.drover.plan.link.FieldLinks;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.Content;
import dev.drover.repository.DataObject;
import dev.drover.store.DocumentStore;
import dev.drover.store.FolderStore;
import dev.drover.store.RemoteStore;
import dev.drover.store.StoredFile;

/** Plans a load into a document or file. */
public record DocumentPlanner(
    ConsumerPlanner consumer, FormatOptions<FormatWriter> options, boolean undo) {
  public ConsumerPlanner.Target plan(String file) {
    consumer.planning().checkPathToWrite(file, consumer.place().key("file"));
    return plan(
        new StoredFile(new FolderStore(), consumer.planning().parameters().fill(file)), options);
  }

  public ConsumerPlanner.Target plan(String file, ConnectionDefinition connection) {
    consumer.planning().checkRemotePath(file, consumer.place().key("file"));
    Planning.checkOneFile(file, consumer.place().key("file"));
    return plan(
        new StoredFile(new RemoteStore(connection), consumer.planning().parameters().fill(file)),
        options);
  }

  public ConsumerPlanner.Target plan(DataObject.Document document) {
    Planning planning = consumer.planning();
    Content former =
        undo
            ? Content.ofFormer(
                planning.catalog().home(), planning.parameters().runId(), consumer.id())
            : null;
    return plan(
        new StoredFile(new DocumentStore(document.content(), former), document.fileName()),
        options.orFormat(document.format()));
  }

  private ConsumerPlanner.Target plan(StoredFile file, FormatOptions<FormatWriter> formats) {
    FieldLinks input = consumer.schemaless();
    if (!input.shape().isOpen()) {
      formats
          .byKey()
          .forEach(
              (key, given) -> given.checkFields(input.shape().fields(), consumer.place().key(key)));
    }
    formats
        .misplacedFor(file.name())
        .ifPresent(warning -> consumer.planning().warn(consumer.id(), warning));
    if (Archives.isZip(file.name())) {
      consumer.place().problem("A .zip is only read. To write a packed file, end its name in .gz.");
    }
    FormatWriter plain = formats.forFile(file.name());
    FormatWriter writer = Archives.isGzip(file.name()) ? new GzipWriter(plain) : plain;
    boolean clears = consumer.clears(true);
    consumer
        .planning()
        .findings()
        .writing()
        .put(consumer.id(), clears ? Writing.REPLACES : Writing.APPENDS_TO_FILE);
    return new ConsumerPlanner.Target(
        input,
        null,
        clears ? writer::valueOf : writer::appendedValueOf,
        clears && !consumer.allowsEmpty(true),
        false,
        undo,
        workspace ->
            new DocumentSink(
                new DocumentLoad(consumer.id(), file, input.settledFields(), clears, writer),
                workspace));
  }
}
