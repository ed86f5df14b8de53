package dev.drover.http.connection;

import dev.drover.connection.registry.ConnectionTypes;
import dev.drover.record.DroverException;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.ObjectKind;
import dev.drover.repository.ObjectStore;
import dev.drover.scratch.Scratch;
import dev.drover.scratch.ScratchSpace;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestPath;

/** Tries connections. */
@Path("/api/objects/{id}/test")
@Blocking
public class ConnectionResource {
  /** Whether Drover could connect and sign in, and what it found. */
  public record ConnectionTest(boolean ok, String message) {}

  private final ObjectStore store;
  private final ScratchSpace scratchSpace;

  ConnectionResource(ObjectStore store, ScratchSpace scratchSpace) {
    this.store = store;
    this.scratchSpace = scratchSpace;
  }

  @POST
  @Operation(summary = "Try a connection or link, whatever its autoconnect")
  public ConnectionTest test(@RestPath String id) {
    if (!store.get(id).kind.equals(ObjectKind.LINK.label())) {
      store.get(id, ObjectKind.CONNECTION);
    }
    ConnectionDefinition connection = store.catalog().connection(id);
    Optional<String> problem =
        connection.unsetVariables().or(() -> ConnectionTypes.problemWith(connection.url()));
    try (Scratch scratch = scratchSpace.open()) {
      return problem.isPresent()
          ? new ConnectionTest(false, problem.get())
          : new ConnectionTest(
              true,
              ConnectionTypes.of(connection.url())
                  .orElseThrow()
                  .test(connection.label(), connection.filled(), scratch.newFile()));
    } catch (DroverException e) {
      return new ConnectionTest(false, e.getMessage());
    }
  }
}
