package dev.drover.testing.remote;

import dev.drover.testing.Processes;
import dev.drover.testing.SqlServer;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.List;
import java.util.NavigableMap;
import org.apache.commons.io.IOUtils;
import org.apache.sshd.common.config.keys.KeyUtils;
import org.apache.sshd.common.keyprovider.KeyPairProvider;
import org.apache.sshd.server.SshServer;
import org.apache.sshd.sftp.SftpModuleProperties;
import org.apache.sshd.sftp.server.SftpFileSystemAccessor;
import org.apache.sshd.sftp.server.SftpSubsystemFactory;
import org.apache.sshd.sftp.server.SftpSubsystemProxy;

/**
 * Apache's SSH server, with two host keys. It dates its files back, so that they count as settled.
 */
public final class SshHost extends FileHost {
  public static final Duration DATED_BACK = Duration.ofDays(2);

  public final KeyPair shownKey = keyOf("EC", 256);
  public final KeyPair otherKey = keyOf("RSA", 2048);
  public final KeyPair userKey = keyOf("RSA", 2048);
  private final boolean renamesOver;
  private SshServer server;

  /** Takes whether it has OpenSSH's rename, which replaces a file. */
  public SshHost(boolean renamesOver) {
    this.renamesOver = renamesOver;
    start();
  }

  private static KeyPair keyOf(String algorithm, int bits) {
    KeyPairGenerator generator = Processes.unchecked(() -> KeyPairGenerator.getInstance(algorithm));
    generator.initialize(bits);
    return generator.generateKeyPair();
  }

  public static String fingerprintOf(KeyPair key) {
    return KeyUtils.getFingerPrint(key.getPublic());
  }

  public String url() {
    return "url: 'sftp://127.0.0.1:%d%s'".formatted(proxy.port(), path(""));
  }

  @Override
  public String keys() {
    return "%s, user: tester, password: {secret: SQL}, hostKey: '%s'"
        .formatted(url(), fingerprintOf(shownKey));
  }

  @Override
  public void start() {
    server = SshServer.setUpDefaultServer();
    server.setHost("127.0.0.1");
    server.setPort(port);
    server.setKeyPairProvider(KeyPairProvider.wrap(shownKey, otherKey));
    server.setPasswordAuthenticator(
        (user, password, session) -> user.equals("tester") && password.equals(SqlServer.PASSWORD));
    server.setPublickeyAuthenticator(
        (user, key, session) -> KeyUtils.compareKeys(key, userKey.getPublic()));
    server.setSubsystemFactories(
        List.of(
            new SftpSubsystemFactory.Builder().withFileSystemAccessor(new DatingBack()).build()));
    if (!renamesOver) {
      SftpModuleProperties.OPENSSH_EXTENSIONS.set(server, "fsync@openssh.com=1");
    }
    Processes.unchecked(
        () -> {
          server.start();
          return server;
        });
  }

  @Override
  public void stop() {
    IOUtils.closeQuietly(() -> server.stop(true));
  }

  private static final class DatingBack implements SftpFileSystemAccessor {
    @Override
    public NavigableMap<String, Object> resolveReportedFileAttributes(
        SftpSubsystemProxy subsystem,
        Path file,
        int flags,
        NavigableMap<String, Object> attributes,
        LinkOption... options) {
      attributes.computeIfPresent(
          "lastModifiedTime",
          (name, time) -> FileTime.from(((FileTime) time).toInstant().minus(DATED_BACK)));
      return attributes;
    }
  }
}
