package dev.drover.connection.s3;

import dev.drover.connection.files.FileServer;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.Uncheck;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** Writes one object. A large one goes in parts, which the server joins when it is told to. */
record S3Upload(Bucket bucket, String key, Runnable progress) {
  private static final long PART_BYTES = 16 << 20;
  private static final int MOST_PARTS = 10_000;
  private static final long MOST_COPIED_BYTES = 5L << 30;

  private interface PartSender {
    /** Gives the part's tag. */
    String send(String upload, int number, long start, long length) throws IOException;
  }

  /** Nothing shows until the draft is published. */
  FileServer.Draft of(Path bytes) throws IOException {
    long size = Files.size(bytes);
    if (size <= PART_BYTES) {
      return new FileServer.Draft() {
        @Override
        public void publish() throws IOException {
          String digest = digestOf(bytes, 0, size);
          bucket.call(
              s3 ->
                  s3.putObject(
                      request -> request.bucket(bucket.name()).key(key).contentMD5(digest),
                      body(bytes, 0, size)));
        }

        @Override
        public void discard() {}
      };
    }
    return inParts(
        size,
        PART_BYTES,
        (upload, number, start, length) -> {
          String digest = digestOf(bytes, start, length);
          return bucket.call(
              s3 ->
                  s3.uploadPart(
                          request ->
                              request
                                  .bucket(bucket.name())
                                  .key(key)
                                  .uploadId(upload)
                                  .partNumber(number)
                                  .contentMD5(digest),
                          body(bytes, start, length))
                      .eTag());
        });
  }

  void copy(String from, long size) throws IOException {
    if (size <= MOST_COPIED_BYTES) {
      bucket.call(
          s3 ->
              s3.copyObject(
                  request ->
                      request
                          .sourceBucket(bucket.name())
                          .sourceKey(from)
                          .destinationBucket(bucket.name())
                          .destinationKey(key)));
      return;
    }
    inParts(
            size,
            MOST_COPIED_BYTES / 10,
            (upload, number, start, length) ->
                bucket.call(
                    s3 ->
                        s3.uploadPartCopy(
                                request ->
                                    request
                                        .sourceBucket(bucket.name())
                                        .sourceKey(from)
                                        .destinationBucket(bucket.name())
                                        .destinationKey(key)
                                        .uploadId(upload)
                                        .partNumber(number)
                                        .copySourceRange(
                                            "bytes=%d-%d".formatted(start, start + length - 1)))
                            .copyPartResult()
                            .eTag()))
        .publish();
  }

  private FileServer.Draft inParts(long size, long leastPart, PartSender sender)
      throws IOException {
    String upload =
        bucket.call(
            s3 ->
                s3.createMultipartUpload(request -> request.bucket(bucket.name()).key(key))
                    .uploadId());
    List<CompletedPart> parts = new ArrayList<>();
    FileServer.Draft draft =
        new FileServer.Draft() {
          @Override
          public void publish() throws IOException {
            bucket.call(
                s3 ->
                    s3.completeMultipartUpload(
                        request ->
                            request
                                .bucket(bucket.name())
                                .key(key)
                                .uploadId(upload)
                                .multipartUpload(all -> all.parts(parts))));
          }

          @Override
          public void discard() throws IOException {
            bucket.call(
                s3 ->
                    s3.abortMultipartUpload(
                        request -> request.bucket(bucket.name()).key(key).uploadId(upload)));
          }
        };
    long part = Math.max(leastPart, size / MOST_PARTS + 1);
    try {
      for (long start = 0; start < size; start += part) {
        int number = parts.size() + 1;
        parts.add(
            CompletedPart.builder()
                .partNumber(number)
                .eTag(sender.send(upload, number, start, Math.min(part, size - start)))
                .build());
        progress.run();
      }
    } catch (IOException e) {
      IOUtils.closeQuietly(draft::discard);
      throw e;
    }
    return draft;
  }

  private RequestBody body(Path file, long start, long length) {
    return RequestBody.fromContentProvider(
        () -> Uncheck.get(() -> watched(slice(file, start, length), progress)),
        length,
        "application/octet-stream");
  }

  private static String digestOf(Path file, long start, long length) throws IOException {
    try (InputStream in = slice(file, start, length)) {
      return Base64.getEncoder().encodeToString(DigestUtils.md5(in));
    }
  }

  private static InputStream slice(Path file, long start, long length) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(
            new BufferedInputStream(
                Channels.newInputStream(Files.newByteChannel(file).position(start)), 1 << 16))
        .setMaxCount(length)
        .get();
  }

  /** It ends a transfer that has been given up. */
  static InputStream watched(InputStream bytes, Runnable progress) {
    return new ProxyInputStream(bytes) {
      @Override
      protected void afterRead(int count) throws IOException {
        if (Thread.currentThread().isInterrupted()) {
          throw new InterruptedIOException();
        }
        progress.run();
      }
    };
  }
}
