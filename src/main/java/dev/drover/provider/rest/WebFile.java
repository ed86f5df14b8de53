package dev.drover.provider.rest;

import static java.util.stream.Collectors.joining;

import dev.drover.connection.web.BaseUrl;
import dev.drover.connection.web.WebClient;
import dev.drover.connection.web.WebReply;
import dev.drover.connection.web.WebRequest;
import dev.drover.definition.Place;
import dev.drover.format.NamedFile;
import dev.drover.provider.ProviderPlanner;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.repository.ConnectionDefinition;
import dev.drover.repository.Content;
import dev.drover.step.Workspace;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** One file on an HTTP server. It is kept with the run, since the server's may change. */
public record WebFile(ProviderPlanner provider, ConnectionDefinition connection) {
  public static void checkPath(String path, Place place) {
    BaseUrl.checkPath(path, place);
    if (path.contains("*")) {
      place.problem("An HTTP server lists no files, so name one.");
    }
  }

  public NamedFile fetch(String path, Workspace workspace) {
    Path copy = workspace.scratch().newFile();
    Content kept = provider.keptWithRun(workspace);
    if (kept == null || !kept.copyTo(copy)) {
      download(path, copy, workspace);
      Optional.ofNullable(kept).ifPresent(content -> content.replaceWith(copy));
    }
    return new NamedFile(copy, path);
  }

  private void download(String path, Path copy, Workspace workspace) {
    WebClient client = connection.web(workspace.retries(ErrorCode.SOURCE_UNAVAILABLE));
    URI uri =
        client
            .base()
            .under(Stream.of(path.split("/", -1)).map(BaseUrl::encode).collect(joining("/")))
            .orElseThrow(
                () ->
                    new DroverException(
                        ErrorCode.PATH_NOT_ALLOWED,
                        Values.quote(path) + " leads outside the connection's url."));
    WebReply reply = client.send(WebRequest.get(uri), copy);
    if (reply.status() == 404) {
      throw new DroverException(
          ErrorCode.FILE_NOT_FOUND,
          "There is no file %s on %s.".formatted(Values.quote(path), connection.label()));
    } else if (reply.status() != 200) {
      throw client.refusal(reply);
    } else if (reply.isWebPage() && !path.matches("(?is).*\\.x?html?")) {
      throw client.webPageRefusal(reply);
    }
  }
}
