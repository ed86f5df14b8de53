package dev.drover.connection.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import dev.drover.testing.Drover;
import dev.drover.testing.Harness;
import dev.drover.testing.Processes;
import dev.drover.testing.Run;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TlsTest {
  private static final String PASSWORD = "not-a-secret";

  private static SSLContext selfSigned(Path store) throws IOException, GeneralSecurityException {
    Processes.run(
        List.of(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-genkeypair",
            "-keyalg",
            "EC",
            "-dname",
            "CN=api",
            "-ext",
            "san=ip:127.0.0.1",
            "-keystore",
            store.toString(),
            "-storepass",
            PASSWORD));
    KeyManagerFactory keys = KeyManagerFactory.getInstance("PKIX");
    keys.init(KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray()), PASSWORD.toCharArray());
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys.getKeyManagers(), null, null);
    return context;
  }

  @Test
  void aServerThatNoAuthorityVouchesForIsSentNothing(@TempDir Path folder)
      throws IOException, GeneralSecurityException {
    AtomicInteger requests = new AtomicInteger();
    HttpsServer server =
        HttpsServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.setHttpsConfigurator(new HttpsConfigurator(selfSigned(folder.resolve("keys.p12"))));
    server.createContext("/", exchange -> requests.incrementAndGet());
    server.start();
    try {
      Drover drover = Harness.drover();
      String api =
          drover.define(
              "connection", "url: 'https://127.0.0.1:%d'".formatted(server.getAddress().getPort()));
      Run run =
          drover.runSteps(
              "id: read, type: provider, request: {}, connection: " + api,
              Drover.into(drover.table("id", "")));

      assertThat(run.is("SOURCE_UNAVAILABLE").message()).contains("certificate authority");
      assertThat(requests).hasValue(0);
    } finally {
      server.stop(0);
    }
  }
}
