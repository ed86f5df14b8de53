package dev.drover.connection.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.net.http.HttpHeaders;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.Header;
import org.apache.hc.core5.http.io.HttpClientResponseHandler;

/**
 * Puts a reply's body in a file. Some servers compress every reply, though that is not asked for.
 */
record ReplyReader(WebRequest request, Path body) implements HttpClientResponseHandler<WebReply> {
  private static final int MOST_UNPACK_RATIO = 200;
  private static final long ALWAYS_UNPACKED_BYTES = 16 << 20;
  private static final Pattern NOT_ASCII = Pattern.compile("[^\\x00-\\x7F]+");

  @Override
  public WebReply handleResponse(ClassicHttpResponse reply) throws IOException {
    HttpHeaders headers =
        HttpHeaders.of(
            Stream.of(reply.getHeaders())
                .collect(
                    groupingBy(
                        header -> header.getName().toLowerCase(Locale.ROOT),
                        mapping(ReplyReader::valueOf, toList()))),
            (name, value) -> true);
    boolean isEmpty = reply.getEntity() == null || reply.getEntity().getContentLength() == 0;
    InputStream bytes = isEmpty ? InputStream.nullInputStream() : reply.getEntity().getContent();
    String packing =
        isEmpty ? "" : headers.firstValue("Content-Encoding").orElse("").toLowerCase(Locale.ROOT);
    if (packing.matches("br|compress|deflate|zstd")) {
      throw refusal(
          ErrorCode.UNREADABLE_FILE,
          "is compressed as " + packing + ", and Drover reads only gzip");
    } else if (packing.matches("(x-)?gzip") && !request.uri().getPath().endsWith(".gz")) {
      unpack(bytes);
    } else {
      Files.copy(bytes, body);
    }
    return new WebReply(request, reply.getCode(), headers, body);
  }

  /** Each character stands for a byte, and a link must send those bytes back. */
  private static String valueOf(Header header) {
    return NOT_ASCII
        .matcher(header.getValue())
        .replaceAll(bytes -> URLEncoder.encode(bytes.group(), ISO_8859_1));
  }

  private void unpack(InputStream bytes) throws IOException {
    GzipCompressorInputStream plain =
        GzipCompressorInputStream.builder()
            .setInputStream(bytes)
            .setDecompressConcatenated(true)
            .get();
    byte[] buffer = new byte[1 << 16];
    try (OutputStream out = Files.newOutputStream(body)) {
      for (int count = plain.read(buffer); count >= 0; count = plain.read(buffer)) {
        if (plain.getUncompressedCount()
            > ALWAYS_UNPACKED_BYTES + MOST_UNPACK_RATIO * plain.getCompressedCount()) {
          throw refusal(
              ErrorCode.LIMIT_EXCEEDED,
              "unpacks to more than " + MOST_UNPACK_RATIO + " times its size");
        }
        out.write(buffer, 0, count);
      }
    }
  }

  private DroverException refusal(ErrorCode code, String why) {
    return new DroverException(
        code,
        "The reply to %s %s. Have the server send it uncompressed."
            .formatted(request.describe(), why));
  }
}
