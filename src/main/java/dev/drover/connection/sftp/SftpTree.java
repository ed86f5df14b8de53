package dev.drover.connection.sftp;

import static java.util.Objects.requireNonNullElse;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import dev.drover.connection.files.RemotePaths;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import java.util.List;
import java.util.Optional;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.io.FilenameUtils;
import org.jspecify.annotations.Nullable;

/** Finds where paths really lie on a server, so that no symbolic link leads out of the root. */
record SftpTree(ChannelSftp sftp, String root) {
  private static final int MOST_LINKS = 20;

  /** A URL without a path, or with one that starts with a tilde, is in the user's home. */
  static SftpTree of(ChannelSftp sftp, String path) throws SftpException {
    String root =
        path.isEmpty() || path.matches("/~(/.*)?")
            ? sftp.getHome() + path.replaceFirst("^/~", "")
            : path;
    return new SftpTree(
        sftp,
        requireNonNullElse(
            FilenameUtils.normalizeNoEndSeparator(root.replaceAll("/+", "/"), true), root));
  }

  /** The library takes ? and * for wildcards, in all calls but mkdir. */
  static String quote(String place) {
    return place.replaceAll("[\\\\?*]", "\\\\$0");
  }

  /** Null if nothing is there. */
  @Nullable SftpATTRS attributesOf(String place) throws SftpException {
    try {
      return sftp.lstat(quote(place));
    } catch (SftpException e) {
      if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
        return null;
      }
      throw e;
    }
  }

  String require(String path) throws SftpException {
    return placeOf(path, 0)
        .orElseThrow(
            () ->
                new DroverException(
                    ErrorCode.PATH_NOT_ALLOWED,
                    Values.quote(path) + " is a link that leads out of the connection's url."));
  }

  /** Empty if it is outside. */
  Optional<String> placeOf(String path) throws SftpException {
    return placeOf(path, 0);
  }

  private Optional<String> placeOf(String path, int links) throws SftpException {
    String place = root;
    List<String> names = path.isEmpty() ? List.of() : List.of(path.split("/"));
    for (int depth = 0; depth < names.size(); depth++) {
      String next = RemotePaths.join(place, names.get(depth));
      String rest = String.join("/", names.subList(depth + 1, names.size()));
      SftpATTRS found = attributesOf(next);
      if (found == null) {
        return Optional.of(RemotePaths.join(next, rest));
      } else if (found.isLink()) {
        String link = sftp.readlink(quote(next));
        String target =
            FilenameUtils.normalizeNoEndSeparator(
                link.startsWith("/") ? link : RemotePaths.join(place, link), true);
        String inside = root.endsWith("/") ? root : root + "/";
        return target == null || !(target + "/").startsWith(inside) || links == MOST_LINKS
            ? Optional.empty()
            : placeOf(
                RemotePaths.join(
                    target.substring(Math.min(target.length(), inside.length())), rest),
                links + 1);
      }
      place = next;
    }
    return Optional.of(place);
  }

  void makeFolder(String place) throws SftpException {
    if (place.length() > root.length() && attributesOf(place) == null) {
      makeFolder(RemotePaths.folderOf(place));
      try {
        sftp.mkdir(place);
      } catch (SftpException e) {
        // Another writer may have been quicker.
        if (attributesOf(place) == null) {
          throw e;
        }
      }
    }
  }

  /**
   * Where a file lies for the moment in which it is replaced, on a server that cannot do that at
   * once.
   */
  static String formerOf(String place) {
    return place.substring(0, place.lastIndexOf('/') + 1)
        + ".drover-former-"
        + DigestUtils.sha256Hex(RemotePaths.nameOf(place)).substring(0, 16);
  }

  /** Puts back a file whose writer was cut off in that moment. */
  void restore(String place) throws SftpException {
    if (attributesOf(place) == null && attributesOf(formerOf(place)) != null) {
      sftp.rename(quote(formerOf(place)), quote(place));
    }
  }
}
