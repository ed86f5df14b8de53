package dev.drover.connection.sftp;

import static dev.drover.connection.sftp.SftpTree.quote;

import com.jcraft.jsch.ChannelSftp;
import com.jcraft.jsch.JSchException;
import com.jcraft.jsch.Session;
import com.jcraft.jsch.SftpATTRS;
import com.jcraft.jsch.SftpException;
import com.jcraft.jsch.SftpProgressMonitor;
import dev.drover.connection.Access;
import dev.drover.connection.files.FileServer;
import dev.drover.connection.files.Refused;
import dev.drover.connection.files.RemoteFile;
import dev.drover.connection.files.RemotePaths;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** A session with an SFTP server. A file is written under a hidden name, and then renamed. */
final class SftpServer implements FileServer {
  private static final int REQUESTS_IN_FLIGHT = 64;

  private interface Work<T> {
    T on(ChannelSftp sftp, SftpTree tree) throws SftpException, IOException;
  }

  private final Access access;
  private final Runnable progress;
  private volatile @Nullable Session session;
  private volatile boolean isClosed;
  private @Nullable SftpTree connected;

  SftpServer(Access access, Runnable progress) {
    this.access = access;
    this.progress = progress;
  }

  private <T> T call(Work<T> work) throws IOException {
    try {
      SftpTree tree = connected == null ? connect() : connected;
      return work.on(tree.sftp(), tree);
    } catch (JSchException e) {
      throw new IOException(e);
    } catch (SftpException e) {
      if (e.getCause() instanceof DroverException own) {
        throw own;
      }
      // The library reports a broken connection as the server's failure, but with a cause.
      boolean isAnswer =
          e.getCause() == null
              && e.id != ChannelSftp.SSH_FX_CONNECTION_LOST
              && session != null
              && session.isConnected();
      throw isAnswer
          ? new Refused(
              "the server says %s. Check the folder, its permissions and its free space."
                  .formatted(Values.quote(String.valueOf(e.getMessage()))))
          : new IOException(e);
    }
  }

  private SftpTree connect() throws IOException, JSchException, SftpException {
    Session opened = new SshSignIn(access).open();
    session = opened;
    if (isClosed) {
      opened.disconnect();
    }
    ChannelSftp sftp = (ChannelSftp) opened.openChannel("sftp");
    sftp.setBulkRequests(REQUESTS_IN_FLIGHT);
    sftp.connect(SshSignIn.TIMEOUT_MILLIS);
    SftpTree tree = SftpTree.of(sftp, URI.create(access.url()).getPath());
    if (tree.attributesOf(tree.root()) == null) {
      throw new Refused(
          "the server has no folder %s. The url's path is from the server's root, or after /~/ from the user's home."
              .formatted(Values.quote(tree.root())));
    }
    connected = tree;
    return tree;
  }

  @Override
  public void test() throws IOException {
    call((sftp, tree) -> true);
  }

  @Override
  public boolean showsPartialFiles() {
    return true;
  }

  @Override
  public List<RemoteFile> list(String folder, String start) throws IOException {
    return call(
        (sftp, tree) -> {
          List<RemoteFile> files = new ArrayList<>();
          for (ChannelSftp.LsEntry entry : entriesOf(tree.require(folder), start, tree)) {
            String path = RemotePaths.join(folder, entry.getFilename());
            String place = entry.getAttrs().isLink() ? tree.placeOf(path).orElse(null) : null;
            describe(path, place == null ? entry.getAttrs() : tree.attributesOf(place))
                .ifPresent(files::add);
          }
          return files;
        });
  }

  private List<ChannelSftp.LsEntry> entriesOf(String place, String start, SftpTree tree)
      throws SftpException {
    List<ChannelSftp.LsEntry> entries = new ArrayList<>();
    SftpATTRS folder = tree.attributesOf(place);
    if (folder != null && (folder.isDir() || folder.isLink())) {
      tree.sftp()
          .ls(
              quote(place),
              entry -> {
                progress.run();
                if (entry.getFilename().startsWith(start)
                    && !entry.getFilename().matches("(?s)\\.\\.?|.*/.*")) {
                  entries.add(entry);
                }
                return ChannelSftp.LsEntrySelector.CONTINUE;
              });
    }
    return entries;
  }

  private static Optional<RemoteFile> describe(String path, @Nullable SftpATTRS found) {
    return Optional.ofNullable(found)
        .filter(
            entry ->
                !(entry.isLink()
                    || entry.isFifo()
                    || entry.isSock()
                    || entry.isChr()
                    || entry.isBlk()))
        .map(
            entry ->
                new RemoteFile(
                    path,
                    entry.isDir(),
                    entry.getSize(),
                    Instant.ofEpochSecond(Integer.toUnsignedLong(entry.getMTime())),
                    ""));
  }

  @Override
  public Optional<RemoteFile> stat(String path) throws IOException {
    return call((sftp, tree) -> describe(path, tree.attributesOf(tree.require(path))));
  }

  @Override
  public Optional<RemoteFile> listed(String path) throws IOException {
    return stat(path);
  }

  @Override
  public boolean download(RemoteFile file, OutputStream to) throws IOException {
    return call(
        (sftp, tree) -> {
          Counter counter = new Counter(progress, new AtomicLong());
          try {
            sftp.get(quote(tree.require(file.path())), to, counter);
          } catch (SftpException e) {
            if (e.id == ChannelSftp.SSH_FX_NO_SUCH_FILE) {
              return false;
            }
            throw e;
          }
          // Some servers remove a file once it has been fetched.
          boolean isSame =
              stat(file.path()).map(file::equals).orElse(counter.bytes().get() == file.size());
          if (isSame && counter.bytes().get() != file.size()) {
            throw new IOException(
                "only %d of %d bytes came".formatted(counter.bytes().get(), file.size()));
          }
          return isSame;
        });
  }

  @Override
  public void recover(String path) throws IOException {
    call(
        (sftp, tree) -> {
          String place = tree.require(path);
          tree.restore(place);
          SftpATTRS found = tree.attributesOf(place);
          if (found != null && found.isDir()) {
            throw new DroverException(
                ErrorCode.PATH_NOT_ALLOWED,
                Values.quote(path) + " is a folder. Name a file in it.");
          }
          return true;
        });
  }

  @Override
  public Draft upload(Path bytes, String path) throws IOException {
    return call(
        (sftp, tree) -> {
          String target = tree.require(path);
          String folder = target.substring(0, target.lastIndexOf('/') + 1);
          String start =
              ".drover-" + DigestUtils.sha256Hex(RemotePaths.nameOf(target)).substring(0, 16);
          tree.makeFolder(RemotePaths.folderOf(target));
          removeDrafts(folder, start, tree);
          SftpDraft draft = new SftpDraft(folder + start + "-" + UUID.randomUUID(), target);
          try (InputStream in = Files.newInputStream(bytes)) {
            sftp.put(
                in,
                quote(draft.place),
                new Counter(progress, new AtomicLong()),
                ChannelSftp.OVERWRITE);
          }
          SftpATTRS stored = tree.attributesOf(draft.place);
          if (stored != null && stored.getSize() != Files.size(bytes)) {
            throw new IOException(
                "only %d of %d bytes arrived".formatted(stored.getSize(), Files.size(bytes)));
          }
          return draft;
        });
  }

  /** Writers of one file take turns, so these are of one that has died, or has lost its turn. */
  private void removeDrafts(String folder, String start, SftpTree tree) throws SftpException {
    try {
      for (ChannelSftp.LsEntry old : entriesOf(folder, start, tree)) {
        tree.sftp().rm(quote(folder + old.getFilename()));
      }
    } catch (SftpException e) {
      // A folder may be for writing only.
      if (e.id != ChannelSftp.SSH_FX_PERMISSION_DENIED) {
        throw e;
      }
    }
  }

  private final class SftpDraft implements Draft {
    private final String place;
    private final String target;

    SftpDraft(String place, String target) {
      this.place = place;
      this.target = target;
    }

    @Override
    public void publish() throws IOException {
      call(
          (sftp, tree) -> {
            SftpATTRS old = tree.attributesOf(target);
            if (old != null) {
              keepPermissions(old, sftp);
            }
            if (old == null || sftp.getExtension("posix-rename@openssh.com") != null) {
              sftp.rename(quote(place), quote(target));
            } else {
              // Plain SFTP does not rename over a file.
              String former = SftpTree.formerOf(target);
              if (tree.attributesOf(former) != null) {
                sftp.rm(quote(former));
              }
              sftp.rename(quote(target), quote(former));
              sftp.rename(quote(place), quote(target));
              sftp.rm(quote(former));
            }
            return true;
          });
    }

    private void keepPermissions(SftpATTRS old, ChannelSftp sftp) throws SftpException {
      try {
        sftp.chmod(old.getPermissions() & 0777, quote(place));
      } catch (SftpException e) {
        // Not every server has permissions.
        if (e.getCause() != null) {
          throw e;
        }
      }
    }

    @Override
    public void discard() throws IOException {
      call(
          (sftp, tree) -> {
            sftp.rm(quote(place));
            return true;
          });
    }
  }

  @Override
  public void move(RemoteFile file, String target) throws IOException {
    call(
        (sftp, tree) -> {
          String from =
              RemotePaths.join(
                  tree.require(RemotePaths.folderOf(file.path())), RemotePaths.nameOf(file.path()));
          String to = tree.require(target);
          if (RemotePaths.folderOf(from).equals(RemotePaths.folderOf(to))) {
            throw new Refused("that leads back to its own folder, where it would be loaded again.");
          }
          tree.makeFolder(RemotePaths.folderOf(to));
          if (stat(file.path()).equals(Optional.of(file))) {
            sftp.rename(quote(from), quote(to));
          }
          return true;
        });
  }

  @Override
  public void close() {
    isClosed = true;
    Session open = session;
    if (open != null) {
      // It says goodbye, which waits for as long as a stalled write does.
      Thread closer = new Thread(open::disconnect, "drover-transfer");
      closer.setDaemon(true);
      closer.start();
    }
  }

  private record Counter(Runnable progress, AtomicLong bytes) implements SftpProgressMonitor {
    @Override
    public void init(int operation, String from, String to, long size) {}

    @Override
    public boolean count(long more) {
      progress.run();
      bytes.addAndGet(more);
      return true;
    }

    @Override
    public void end() {}
  }
}
