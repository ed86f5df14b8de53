package dev.drover.http;

import dev.drover.http.request.Query;
import dev.drover.run.Runs;
import dev.drover.run.queue.RunView;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.core.MediaType;
import java.time.Duration;
import java.util.function.Supplier;
import org.jboss.resteasy.reactive.RestResponse;
import org.jspecify.annotations.Nullable;

/** The reply to a call that sets a run going, or asks it to stop. */
final class Accepted {
  private Accepted() {}

  /** 202, or 200 if the caller would wait and the run has ended by then. */
  static Uni<RestResponse<RunView>> after(
      Supplier<RunView> call, @Nullable String waitSeconds, Runs runs) {
    Duration backoff = Query.backoff(waitSeconds);
    return runs.await(call.get(), backoff)
        .map(
            run ->
                RestResponse.ResponseBuilder.<RunView>create(
                        waitSeconds != null && run.status().hasEnded() ? 200 : 202)
                    .header("Location", "/api/runs/" + run.id())
                    .type(MediaType.APPLICATION_JSON)
                    .entity(run)
                    .build());
  }
}
