package dev.drover.connection.s3;

import static java.util.Objects.requireNonNullElse;

import dev.drover.connection.files.FileServer;
import dev.drover.connection.files.Refused;
import dev.drover.connection.files.RemoteFile;
import dev.drover.connection.files.RemotePaths;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A bucket as a tree of files. An object is only ever seen whole. */
record S3Server(Bucket bucket, Runnable progress) implements FileServer {
  @Override
  public void test() throws IOException {
    bucket.call(
        s3 ->
            s3.listObjectsV2(
                request ->
                    request
                        .bucket(bucket.name())
                        .prefix(bucket.keyOf(""))
                        .delimiter("/")
                        .maxKeys(1)));
  }

  @Override
  public boolean showsPartialFiles() {
    return false;
  }

  /** A key that ends in a slash only marks a folder. */
  @Override
  public List<RemoteFile> list(String folder, String start) throws IOException {
    String prefix = bucket.keyOf(folder.isEmpty() ? start : folder + "/" + start);
    return bucket.call(
        s3 -> {
          Map<String, RemoteFile> found = new TreeMap<>();
          for (ListObjectsV2Response page :
              s3.listObjectsV2Paginator(
                  request -> request.bucket(bucket.name()).prefix(prefix).delimiter("/"))) {
            progress.run();
            if (Boolean.TRUE.equals(page.isTruncated()) && page.nextContinuationToken() == null) {
              throw new Refused("the server cut its list short, and did not say how to go on.");
            }
            page.commonPrefixes().stream()
                .filter(under -> under.prefix().startsWith(prefix))
                .forEach(
                    under ->
                        found.put(
                            under.prefix(),
                            RemoteFile.folder(
                                bucket.pathOf(under.prefix()).replaceFirst("/$", ""))));
            page.contents().stream()
                .filter(object -> object.key().startsWith(prefix) && !object.key().endsWith("/"))
                .forEach(
                    object ->
                        found.put(
                            object.key(),
                            describe(
                                bucket.pathOf(object.key()),
                                object.size(),
                                object.lastModified(),
                                object.eTag())));
          }
          return List.copyOf(found.values());
        });
  }

  /** A list gives milliseconds, and a header only seconds. */
  private static RemoteFile describe(String path, long size, Instant time, @Nullable String tag) {
    return new RemoteFile(
        path,
        false,
        size,
        time.truncatedTo(ChronoUnit.SECONDS),
        requireNonNullElse(tag, "").replace("\"", ""));
  }

  @Override
  public Optional<RemoteFile> stat(String path) throws IOException {
    return bucket.call(
        s3 -> {
          try {
            HeadObjectResponse found =
                s3.headObject(request -> request.bucket(bucket.name()).key(bucket.keyOf(path)));
            return Optional.of(
                describe(path, found.contentLength(), found.lastModified(), found.eTag()));
          } catch (S3Exception e) {
            if (e.statusCode() != 404) {
              throw e;
            }
            // This answer has no body that would tell a missing key from a missing bucket.
            test();
            return Optional.empty();
          }
        });
  }

  @Override
  public Optional<RemoteFile> listed(String path) throws IOException {
    return list(RemotePaths.folderOf(path), RemotePaths.nameOf(path)).stream()
        .filter(file -> file.path().equals(path) && !file.isFolder())
        .findFirst();
  }

  @Override
  public boolean download(RemoteFile file, OutputStream to) throws IOException {
    return bucket.call(
        s3 -> {
          try (ResponseInputStream<GetObjectResponse> in =
              s3.getObject(
                  request -> request.bucket(bucket.name()).key(bucket.keyOf(file.path())))) {
            GetObjectResponse found = in.response();
            RemoteFile now =
                describe(
                    file.path(),
                    requireNonNullElse(found.contentLength(), file.size()),
                    file.time(),
                    found.eTag());
            if (now.size() != file.size()
                || !(file.tag().isEmpty() || now.tag().isEmpty() || now.tag().equals(file.tag()))) {
              in.abort();
              return false;
            }
            long bytes = IOUtils.copyLarge(S3Upload.watched(in, progress), to, new byte[1 << 16]);
            if (bytes != file.size()) {
              throw new IOException("only %d of %d bytes came".formatted(bytes, file.size()));
            }
            return true;
          } catch (S3Exception e) {
            if (e.statusCode() == 404) {
              return false;
            }
            throw e;
          }
        });
  }

  /**
   * The parts of an upload that was cut off cannot be seen, so this only shows that the server is
   * there.
   */
  @Override
  public void recover(String path) throws IOException {
    try {
      test();
    } catch (Refused e) {
      // A key may be allowed to write, and not to list.
      if (!String.valueOf(e.getMessage()).contains("AccessDenied")) {
        throw e;
      }
    }
  }

  @Override
  public Draft upload(Path bytes, String path) throws IOException {
    return new S3Upload(bucket, bucket.keyOf(path), progress).of(bytes);
  }

  /** There is no rename. An object that has been replaced since stays, to be loaded in its turn. */
  @Override
  public void move(RemoteFile file, String target) throws IOException {
    if (stat(file.path()).equals(Optional.of(file))) {
      new S3Upload(bucket, bucket.keyOf(target), progress)
          .copy(bucket.keyOf(file.path()), file.size());
    }
    if (stat(file.path()).equals(Optional.of(file))) {
      bucket.call(
          s3 ->
              s3.deleteObject(
                  request -> request.bucket(bucket.name()).key(bucket.keyOf(file.path()))));
    }
  }

  @Override
  public void close() {
    bucket.close();
  }
}
