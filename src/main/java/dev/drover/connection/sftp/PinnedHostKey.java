package dev.drover.connection.sftp;

import com.jcraft.jsch.HostKey;
import com.jcraft.jsch.HostKeyRepository;
import com.jcraft.jsch.UserInfo;
import java.util.Base64;
import java.util.Set;
import org.apache.commons.codec.digest.DigestUtils;

/** Trusts the one key that has this fingerprint, and notes the others that it is shown. */
record PinnedHostKey(String fingerprint, Set<String> others) implements HostKeyRepository {
  @Override
  public int check(String host, byte[] key) {
    String shown =
        "SHA256:" + Base64.getEncoder().withoutPadding().encodeToString(DigestUtils.sha256(key));
    if (shown.equals(fingerprint.replaceFirst("=+$", ""))) {
      return OK;
    }
    others.add(shown);
    return NOT_INCLUDED;
  }

  @Override
  public void add(HostKey key, UserInfo user) {}

  @Override
  public void remove(String host, String type) {}

  @Override
  public void remove(String host, String type, byte[] key) {}

  @Override
  public String getKnownHostsRepositoryID() {
    return fingerprint;
  }

  @Override
  public HostKey[] getHostKey() {
    return new HostKey[0];
  }

  @Override
  public HostKey[] getHostKey(String host, String type) {
    return new HostKey[0];
  }
}
