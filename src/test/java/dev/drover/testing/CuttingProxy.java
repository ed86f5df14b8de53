package dev.drover.testing;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;

/** Passes connections on to a database server of the tests, and can cut one round a commit. */
public final class CuttingProxy implements AutoCloseable {
  /** Whether the server gets the commit. The client never gets its answer. */
  public enum Cut {
    BEFORE_COMMIT,
    AFTER_COMMIT,
    /** Where the text is sent, before any commit. */
    AT_ONCE
  }

  private record Order(Cut cut, String afterText) {}

  private final ServerSocket listener =
      Processes.unchecked(() -> new ServerSocket(0, 200, InetAddress.getLoopbackAddress()));
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final AtomicReference<Order> order = new AtomicReference<>();
  private final int serverPort;

  public CuttingProxy(String jdbcUrl) {
    serverPort = URI.create(jdbcUrl.substring("jdbc:".length())).getPort();
    threads.execute(this::accept);
  }

  /** It knows a commit by its text, which PostgreSQL's driver would send only once. */
  public String inFrontOf(String jdbcUrl) {
    return jdbcUrl.replace(":" + serverPort + "/", ":" + listener.getLocalPort() + "/")
        + (jdbcUrl.startsWith("jdbc:postgresql") ? "?prepareThreshold=0" : "");
  }

  /** Cuts the next connection that commits after it has sent that text. */
  public void cut(Cut cut, String afterText) {
    order.set(new Order(cut, afterText));
  }

  /** Gives whether the cut was made, and calls it off if not. */
  public boolean hasCut() {
    return order.getAndSet(null) == null;
  }

  private void accept() {
    try {
      while (true) {
        Socket client = listener.accept();
        threads.execute(() -> serve(client));
      }
    } catch (IOException closed) {
      threads.shutdown();
    }
  }

  private void serve(Socket client) {
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      client.setTcpNoDelay(true);
      server.setTcpNoDelay(true);
      threads.execute(() -> answer(server, client));
      byte[] buffer = new byte[1 << 16];
      boolean sawText = false;
      for (int count; (count = client.getInputStream().read(buffer)) > 0; ) {
        Order given = order.get();
        String sent =
            given == null ? "" : new String(buffer, 0, count, StandardCharsets.ISO_8859_1);
        sawText = given != null && (sawText || sent.contains(given.afterText()));
        if (sawText
            && (given.cut() == Cut.AT_ONCE || sent.replace("COMMITTED", "").contains("COMMIT"))
            && order.compareAndSet(given, null)) {
          client.close();
          server.getOutputStream().write(buffer, 0, given.cut() == Cut.AFTER_COMMIT ? count : 0);
          return;
        }
        server.getOutputStream().write(buffer, 0, count);
      }
    } catch (IOException ended) {
      // Either side may hang up.
    }
  }

  private static void answer(Socket server, Socket client) {
    try (client) {
      server.getInputStream().transferTo(client.getOutputStream());
    } catch (IOException ended) {
      // Either side may hang up.
    }
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
