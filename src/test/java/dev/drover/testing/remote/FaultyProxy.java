package dev.drover.testing.remote;

import dev.drover.testing.Processes;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;

/** Passes connections on to a server of the tests, and can hold, cut or slow them. */
public final class FaultyProxy {
  private final ServerSocket listener =
      Processes.unchecked(() -> new ServerSocket(0, 200, InetAddress.getLoopbackAddress()));
  private final Set<Socket> sockets = ConcurrentHashMap.newKeySet();
  private final AtomicLong bytesUntilHold = new AtomicLong(Long.MAX_VALUE);
  private final int serverPort;
  private volatile CountDownLatch released = new CountDownLatch(0);
  private volatile boolean isHolding;
  private volatile boolean isSlow;

  public FaultyProxy(int serverPort) {
    this.serverPort = serverPort;
    background(
        () -> {
          while (true) {
            Socket client = listener.accept();
            background(() -> serve(client));
          }
        });
  }

  public int port() {
    return listener.getLocalPort();
  }

  /**
   * Starts something, and returns once that many bytes have passed, in either direction. No more
   * pass then.
   */
  public <T> T holdAfter(long bytes, Supplier<T> starting) {
    released = new CountDownLatch(1);
    isHolding = false;
    bytesUntilHold.set(bytes);
    T started = starting.get();
    Processes.await("the transfer", () -> isHolding);
    return started;
  }

  public void release() {
    bytesUntilHold.set(Long.MAX_VALUE);
    released.countDown();
  }

  /** Ends the connections that are open, and lets new ones pass. */
  public void cut() {
    sockets.forEach(IOUtils::closeQuietly);
    release();
  }

  public void setSlow(boolean slow) {
    isSlow = slow;
  }

  private void serve(Socket client) throws IOException, InterruptedException {
    try (client;
        Socket server = new Socket(InetAddress.getLoopbackAddress(), serverPort)) {
      sockets.add(client);
      background(() -> pass(server, client));
      pass(client, server);
    } finally {
      sockets.remove(client);
    }
  }

  private void pass(Socket from, Socket to) throws IOException, InterruptedException {
    try (to) {
      to.setTcpNoDelay(true);
      byte[] buffer = new byte[1 << 14];
      for (int count; (count = from.getInputStream().read(buffer)) > 0; ) {
        if (bytesUntilHold.addAndGet(-count) < 0) {
          isHolding = true;
          released.await();
        }
        Thread.sleep(isSlow ? 10 : 0);
        to.getOutputStream().write(buffer, 0, count);
      }
    }
  }

  private interface Work {
    void run() throws IOException, InterruptedException;
  }

  private static void background(Work work) {
    Thread thread =
        new Thread(
            () -> {
              try {
                work.run();
              } catch (IOException | InterruptedException ended) {
                // Either side may hang up.
              }
            });
    thread.setDaemon(true);
    thread.start();
  }
}
