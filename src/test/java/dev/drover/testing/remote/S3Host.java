package dev.drover.testing.remote;

import static java.util.Objects.requireNonNullElseGet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.connection.RetryPauses;
import dev.drover.testing.Processes;
import dev.drover.testing.SqlServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.time.Instant;

/** The S3 server of rclone. The variable RCLONE may name a newer one than the PATH has. */
public final class S3Host extends FileHost {
  /** For how long it keeps a listing. With zero, it spins. */
  private static final Duration CACHE = Duration.ofMillis(40);

  private Process process;

  public S3Host() {
    start();
  }

  @Override
  public void put(String name, String text) {
    super.put(name, text);
    RetryPauses.waitUntil(Instant.now().plus(CACHE), () -> {});
  }

  public String endpoint() {
    return "endpoint: 'http://127.0.0.1:%d'".formatted(proxy.port());
  }

  @Override
  public String keys() {
    return "url: 's3://bucket/root', %s, user: tester, password: {secret: SQL}"
        .formatted(endpoint());
  }

  @Override
  public void start() {
    process =
        Processes.start(
            new ProcessBuilder(
                requireNonNullElseGet(
                    System.getenv("RCLONE"),
                    () -> Processes.program("rclone", "rclone, 1.65 or later").toString()),
                "serve",
                "s3",
                home.toString(),
                "--addr",
                "127.0.0.1:" + port,
                "--auth-key",
                "tester," + SqlServer.PASSWORD,
                "--dir-cache-time",
                CACHE.toMillis() + "ms",
                "--no-cleanup",
                "--config",
                ""),
            Processes.folder("log").resolve("log"));
    Processes.await(
        "rclone",
        () -> {
          assertThat(process.isAlive()).isTrue();
          try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
          } catch (IOException notYet) {
            return false;
          }
        });
  }

  @Override
  public void stop() {
    Processes.kill(process);
  }
}
