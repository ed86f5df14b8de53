package dev.drover.provider.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.drover.connection.web.BaseUrl;
import dev.drover.connection.web.WebClient;
import dev.drover.connection.web.WebReply;
import dev.drover.connection.web.WebRequest;
import dev.drover.format.nested.JsonText;
import dev.drover.format.nested.NestedRecord;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Fingerprint;
import dev.drover.record.Values;
import dev.drover.scratch.Cursor;
import dev.drover.step.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Fetches every page of a request. It ends only where the server says that there is no more. */
final class Pager {
  /** Members by which servers commonly say that there is more. */
  private static final List<String> MORE =
      List.of(
          "next",
          "next_page",
          "nextPage",
          "next_cursor",
          "nextCursor",
          "next_page_token",
          "nextPageToken",
          "nextLink",
          "@odata.nextLink",
          "links.next",
          "paging.next",
          "has_more",
          "hasMore");

  private final WebClient client;
  private final @Nullable Paging paging;
  private final Pages pages;
  private final Workspace workspace;

  /** Fingerprints of the addresses that were asked, and of the records that each gave. */
  private final Set<String> seen = new HashSet<>();

  private @Nullable String holder;
  private long number;
  private long records;

  Pager(WebClient client, @Nullable Paging paging, Pages pages, Workspace workspace) {
    this.client = client;
    this.paging = paging;
    this.pages = pages;
    this.workspace = workspace;
  }

  void fetchAll(WebRequest first) {
    try {
      for (Optional<URI> next = Optional.of(counted(first.uri())); next.isPresent(); ) {
        workspace.stopCheck().run();
        requireNew(next.get().toString(), first);
        WebReply reply = client.require(first.at(next.get()), workspace.scratch().newFile());
        number++;
        // Only 204 says that there is nothing. Any other reply without a body may have been cut
        // off.
        Pages.Page page = reply.status() == 204 ? null : take(reply);
        next = after(reply, page, first.uri());
        if (next.isEmpty()
            && number == 1
            && page != null
            && (paging == null || !(paging.firstOnly() || counts()))) {
          requireNoMore(reply, page);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean counts() {
    return paging != null && (paging.page() != null || paging.offset() != null);
  }

  private URI counted(URI first) {
    if (paging != null && paging.page() != null) {
      return BaseUrl.with(first, paging.page(), Long.toString(number + 1));
    }
    return paging != null && paging.offset() != null
        ? BaseUrl.with(first, paging.offset(), Long.toString(records))
        : first;
  }

  private Pages.Page take(WebReply reply) throws IOException {
    if (reply.status() == 202) {
      // The server has yet to do what was asked.
      throw client.refusal(reply);
    }
    Pages.Page page = pages.add(reply.body(), isXml(reply));
    try {
      String found = page.reader().holderOf(page.file(), workspace.limits());
      holder = requireNonNullElse(holder, found);
      if (!found.equals(holder)) {
        throw page.file()
            .unreadable(
                1,
                "it has %s where the first page has %s."
                    .formatted(Values.quote(found), Values.quote(holder)));
      }
    } catch (DroverException e) {
      throw new DroverException(
          e.code(), client.hide(e.getMessage()) + " The reply was " + client.describe(reply));
    }
    return page;
  }

  /** Paging that is missing or misspelt would pass the first page off as all there is. */
  private void requireNoMore(WebReply reply, Pages.Page page) throws IOException {
    String sign =
        reply.nextLink().isPresent()
            ? "its header Link"
            : reply.status() == 206 ? "its status" : null;
    for (String name : sign == null ? MORE : List.<String>of()) {
      if (sign == null && saysMore(page, name)) {
        sign = "its member " + name;
      }
    }
    if (sign != null) {
      throw new DroverException(
          ErrorCode.SOURCE_UNAVAILABLE,
          "The reply to %s says by %s that there are more pages, and paging does not lead to them. Correct paging, or set it to {firstOnly: true}."
              .formatted(reply.request().describe(), sign));
    }
  }

  private boolean saysMore(Pages.Page page, String name) throws IOException {
    try {
      return member(page, name).filter(value -> !value.matches("0|-1|false")).isPresent();
    } catch (DroverException noText) {
      return false;
    }
  }

  private Optional<URI> after(WebReply reply, Pages.@Nullable Page page, URI first)
      throws IOException {
    if (paging == null) {
      return reply.nextLink().map(link -> client.follow(reply.request(), link, "links"));
    } else if (page == null || paging.firstOnly()) {
      return Optional.empty();
    } else if (counts()) {
      return count(page, reply.request()) == 0 ? Optional.empty() : Optional.of(counted(first));
    }
    Optional<String> given =
        member(page, requireNonNullElse(paging.next(), String.valueOf(paging.cursor())));
    String parameter = paging.parameter();
    return parameter == null
        ? given.map(link -> client.follow(reply.request(), link, "links"))
        : given.map(cursor -> BaseUrl.with(first, parameter, cursor));
  }

  private static boolean isXml(WebReply reply) {
    return reply.mediaType().endsWith("/xml") || reply.mediaType().endsWith("+xml");
  }

  private Optional<String> member(Pages.Page page, String path) throws IOException {
    try {
      return page.reader()
          .member(page.file(), path, workspace.limits())
          .filter(text -> !text.isEmpty());
    } catch (JsonProcessingException e) {
      throw new DroverException(
          ErrorCode.UNREADABLE_FILE,
          page.file().name() + " is not valid JSON, or is cut short.",
          e);
    }
  }

  /** A server that does not know the parameter gives its first page for ever. */
  private long count(Pages.Page page, WebRequest request) throws IOException {
    long before = records;
    try (Cursor<NestedRecord> found = pages.recordsOf(page);
        Fingerprint content = new Fingerprint()) {
      for (; found.hasNext(); records++) {
        content.write(JsonText.of(found.next().members()).getBytes(UTF_8));
      }
      requireNew(content.toString(), request);
    }
    return records - before;
  }

  private void requireNew(String mark, WebRequest request) {
    if (!seen.add(Fingerprint.of(mark))) {
      throw new DroverException(
          ErrorCode.SOURCE_UNAVAILABLE,
          "After %d pages, %s has come round to one that it gave before. Check paging against the server's documentation."
              .formatted(number, request.describe()));
    }
  }
}
