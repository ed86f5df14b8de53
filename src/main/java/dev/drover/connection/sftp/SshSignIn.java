package dev.drover.connection.sftp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.jcraft.jsch.JSch;
import com.jcraft.jsch.JSchAlgoNegoFailException;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.JSchUnknownHostKeyException;
import com.jcraft.jsch.Session;
import dev.drover.connection.Access;
import dev.drover.connection.files.Refused;
import java.io.IOException;
import java.net.URI;
import java.util.LinkedHashSet;
import java.util.List;

/** Opens an SSH session with the server that has the connection's host key. */
record SshSignIn(Access access) {
  static final int TIMEOUT_MILLIS = 15_000;

  /** A server has a key of each kind, and shows only one. Its owner may have handed out any. */
  private static final List<String> KEY_KINDS =
      List.of(
          "ssh-ed25519",
          "ecdsa-sha2-nistp256,ecdsa-sha2-nistp384,ecdsa-sha2-nistp521",
          "rsa-sha2-512,rsa-sha2-256");

  Session open() throws IOException {
    PinnedHostKey hostKey =
        new PinnedHostKey(String.valueOf(access.hostKey()), new LinkedHashSet<>());
    String mismatch = "";
    for (int first = 0; first < KEY_KINDS.size(); first++) {
      try {
        return connect(hostKey, String.join(",", KEY_KINDS.subList(first, KEY_KINDS.size())));
      } catch (JSchAlgoNegoFailException e) {
        mismatch =
            "the server offers only %s as %s, and none of them is safe."
                .formatted(e.getServerProposal(), e.getAlgorithmName());
      } catch (JSchUnknownHostKeyException e) {
        mismatch = "";
      } catch (JSchException e) {
        throw failureOf(e);
      }
    }
    throw new Refused(
        hostKey.others().isEmpty()
            ? mismatch
            : "the server's host key is %s, which is not the connection's. If its owner confirms that, put it in hostKey."
                .formatted(String.join(" or ", hostKey.others())));
  }

  private Session connect(PinnedHostKey hostKey, String keyKinds) throws JSchException, Refused {
    URI url = URI.create(access.url());
    byte[] password = access.password() == null ? null : access.password().reveal().getBytes(UTF_8);
    JSch client = new JSch();
    client.setHostKeyRepository(hostKey);
    if (access.privateKey() != null) {
      try {
        client.addIdentity(
            "privateKey",
            (access.privateKey().reveal().strip() + "\n").getBytes(UTF_8),
            null,
            password);
      } catch (JSchException e) {
        throw new Refused(
            "its privateKey cannot be read. The secret must hold the whole key file, with its line"
                + " breaks, and password must unlock it.");
      }
    }
    Session session =
        client.getSession(access.user(), url.getHost(), url.getPort() < 0 ? 22 : url.getPort());
    session.setConfig("StrictHostKeyChecking", "yes");
    session.setConfig("server_host_key", keyKinds);
    session.setConfig("PreferredAuthentications", "publickey,password,keyboard-interactive");
    session.setDaemonThread(true);
    // What unlocks a key is not for the server.
    if (client.getIdentityNames().isEmpty() || !isLocked()) {
      session.setPassword(password);
    }
    session.connect(TIMEOUT_MILLIS);
    session.setServerAliveInterval(TIMEOUT_MILLIS);
    session.setServerAliveCountMax(2);
    return session;
  }

  private boolean isLocked() throws JSchException {
    return com.jcraft.jsch.KeyPair.load(
            new JSch(),
            (requireNonNull(access.privateKey()).reveal().strip() + "\n").getBytes(UTF_8),
            null)
        .isEncrypted();
  }

  /** The library tells a refused sign-in only by its words. */
  private static IOException failureOf(JSchException failure) {
    return String.valueOf(failure.getMessage())
            .matches("(?s)(Auth|USERAUTH) (fail|cancel).*|.*Too many authentication failures.*")
        ? new Refused("the server refused the sign-in. Check user, and password or privateKey.")
        : new IOException(failure);
  }
}
