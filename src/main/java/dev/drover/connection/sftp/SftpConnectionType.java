package dev.drover.connection.sftp;

import dev.drover.connection.Access;
import dev.drover.connection.PlainUrl;
import dev.drover.connection.files.FileServer;
import dev.drover.connection.files.FileServerType;
import dev.drover.definition.Place;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A folder on an SFTP server. */
public final class SftpConnectionType implements FileServerType {
  @Override
  public List<String> schemes() {
    return List.of("sftp");
  }

  @Override
  public Set<String> specialKeys() {
    return Set.of("privateKey", "hostKey");
  }

  @Override
  public Optional<String> problemWith(String url) {
    return PlainUrl.problemWith(url, "sftp://host:22/folder");
  }

  @Override
  public void check(Access access, Place place) {
    if (access.user() == null) {
      place.key("user").problem("This key is required.");
    }
    if (access.password() == null && access.privateKey() == null) {
      place.key("password").problem("Give password or privateKey.");
    }
    if (access.hostKey() == null || !access.hostKey().matches("SHA256:\\S+")) {
      place
          .key("hostKey")
          .problem(
              "Give the fingerprint of the server's key, as SHA256:… If you lack it, write"
                  + " SHA256:unknown and test the connection, which shows the server's.");
    }
  }

  /** Each user may have a root of their own. */
  @Override
  public String realmOf(Access access) {
    return String.valueOf(access.user());
  }

  @Override
  public FileServer session(Access access, Runnable progress) {
    return new SftpServer(access, progress);
  }
}
