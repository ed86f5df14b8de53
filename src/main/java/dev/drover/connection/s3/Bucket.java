package dev.drover.connection.s3;

import static java.util.Objects.requireNonNullElse;

import dev.drover.connection.Access;
import dev.drover.connection.files.Refused;
import dev.drover.record.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A client for one connection's bucket, whose failures say whether they may pass. */
final class Bucket implements AutoCloseable {
  /** Only for a call that has been given up. Silence is noticed long before. */
  private static final Duration SOCKET_TIMEOUT = Duration.ofMinutes(15);

  /** They are kept, since fetching them is a call of its own. */
  private static final class Platform {
    static final AwsCredentialsProvider CREDENTIALS = DefaultCredentialsProvider.builder().build();
  }

  interface Call<T> {
    T on(S3Client s3) throws IOException;
  }

  private final String name;
  private final String prefix;
  private final AwsCredentialsProvider credentials;
  private final S3Client client;

  Bucket(Access access) {
    String place = access.url().substring("s3://".length());
    name = StringUtils.substringBefore(place, "/");
    String folder = StringUtils.strip(StringUtils.substringAfter(place, "/"), "/");
    prefix = folder.isEmpty() ? "" : folder + "/";
    credentials =
        access.password() == null
            ? () -> Platform.CREDENTIALS.resolveCredentials()
            : StaticCredentialsProvider.create(
                AwsBasicCredentials.create(access.user(), access.password().reveal().strip()));
    S3ClientBuilder builder =
        S3Client.builder()
            .credentialsProvider(credentials)
            .region(
                Region.of(
                    requireNonNullElse(
                        access.region(),
                        requireNonNullElse(System.getenv("AWS_REGION"), "us-east-1"))))
            .httpClientBuilder(
                UrlConnectionHttpClient.builder()
                    .connectionTimeout(Duration.ofSeconds(10))
                    .socketTimeout(SOCKET_TIMEOUT))
            .overrideConfiguration(
                settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
            // Many servers other than Amazon's know neither the newer checksums nor signed chunks.
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
            .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false));
    if (access.endpoint() != null) {
      builder.endpointOverride(URI.create(access.endpoint())).forcePathStyle(true);
    }
    client = builder.build();
  }

  String name() {
    return name;
  }

  String keyOf(String path) {
    return prefix + path;
  }

  String pathOf(String key) {
    return key.substring(prefix.length());
  }

  <T> T call(Call<T> call) throws IOException {
    try {
      credentials.resolveCredentials();
    } catch (SdkException none) {
      throw new Refused("the platform gives Drover no credentials. Give user and password.");
    }
    try {
      return call.on(client);
    } catch (S3Exception e) {
      throw failureOf(e);
    } catch (SdkException | UncheckedIOException e) {
      throw ExceptionUtils.indexOfType(e, CertificateException.class) >= 0
          ? new Refused(
              "the server's certificate is not trusted. Add its certificate authority to Java's.")
          : new IOException(e);
    }
  }

  private IOException failureOf(S3Exception answer) {
    String code = requireNonNullElse(answer.awsErrorDetails().errorCode(), "");
    String said = "the server answered with %d %s".formatted(answer.statusCode(), code).strip();
    if (answer.statusCode() >= 500
        || answer.statusCode() == 429
        || answer.statusCode() == 408
        || code.matches("RequestTimeout|NoSuchUpload|BadDigest|IncompleteBody|ExpiredToken")) {
      return new IOException(said);
    }
    String cure =
        answer.statusCode() == 404
            ? "Check that there is a bucket %s.".formatted(name)
            : answer
                .awsErrorDetails()
                .sdkHttpResponse()
                .firstMatchingHeader("x-amz-bucket-region")
                .filter(region -> !region.equals(client.serviceClientConfiguration().region().id()))
                .map(region -> "Set region to %s.".formatted(Values.quote(region)))
                .orElse("Check user, password, region and what the key is allowed to do.");
    return new Refused(
        said
            + Optional.ofNullable(answer.awsErrorDetails().errorMessage())
                .map(text -> ": " + Values.quote(text))
                .orElse("")
            + ". "
            + cure);
  }

  @Override
  public void close() {
    client.close();
  }
}
