package dev.drover.connection.s3;

import static java.util.Objects.requireNonNullElse;

import dev.drover.connection.Access;
import dev.drover.connection.PlainUrl;
import dev.drover.connection.files.FileServer;
import dev.drover.connection.files.FileServerType;
import dev.drover.definition.Place;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** A bucket, or the keys in one that have a prefix. */
public final class S3ConnectionType implements FileServerType {
  private static final Pattern FORM = Pattern.compile("s3://[\\w.:-]+(/[^?#]*)?");

  @Override
  public List<String> schemes() {
    return List.of("s3");
  }

  @Override
  public Set<String> specialKeys() {
    return Set.of("region", "endpoint");
  }

  @Override
  public Optional<String> problemWith(String url) {
    return FORM.matcher(url).matches()
        ? Optional.empty()
        : Optional.of(
            "Expected a URL such as s3://bucket/prefix, with no ? and no @. The server and the"
                + " access key have keys of their own.");
  }

  @Override
  public void check(Access access, Place place) {
    if ((access.user() == null) != (access.password() == null)) {
      place
          .key(access.user() == null ? "user" : "password")
          .problem("Give both user and password, or neither.");
    }
    if (access.region() != null && !access.region().matches("[A-Za-z0-9-]+")) {
      place.key("region").problem("Expected a region such as eu-central-1.");
    }
    if (access.endpoint() != null
        && (!access.endpoint().matches("https?://.*")
            || PlainUrl.problemWith(access.endpoint(), "").isPresent())) {
      place
          .key("endpoint")
          .problem("Expected a URL such as https://host:9000, with no ? and no @.");
    }
  }

  @Override
  public String realmOf(Access access) {
    return PlainUrl.addressOf(requireNonNullElse(access.endpoint(), ""));
  }

  @Override
  public FileServer session(Access access, Runnable progress) {
    return new S3Server(new Bucket(access), progress);
  }
}
