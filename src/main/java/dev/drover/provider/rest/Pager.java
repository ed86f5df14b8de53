package dev.drover.provider.rest;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.drover.connection.web.BaseUrl;
import dev.drover.connection.web.WebClient;
import dev.drover.connection.web.WebReply;
import dev.drover.connection.web.WebRequest;
import dev.drover.format.nested.Envelope;
import dev.drover.format.nested.NestedRecord;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import dev.drover.record.Values;
import dev.drover.scratch.Cursor;
import dev.drover.step.Workspace;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Fetches every page of a request. It ends only where the server says that there is no more. */
final class Pager {
  private final WebClient client;
  private final @Nullable Paging paging;
  private final Pages pages;
  private final Workspace workspace;
  private final Runnable stopCheck;

  private final SeenPages seen;
  private final StatedTotals totals;
  private @Nullable String holder;
  private long number;
  private long offset;

  Pager(
      WebClient client,
      @Nullable Paging paging,
      Pages pages,
      Workspace workspace,
      Runnable stopCheck) {
    this.client = client;
    this.paging = paging;
    this.pages = pages;
    this.seen = new SeenPages(pages);
    this.totals = new StatedTotals(paging);
    this.workspace = workspace;
    this.stopCheck = stopCheck;
  }

  void fetchAll(WebRequest first) {
    try {
      for (Optional<URI> next = Optional.of(counted(first.uri())); next.isPresent(); ) {
        stopCheck.run();
        requireNew(seen.isNew(next.get()), first);
        WebReply reply = client.require(first.at(next.get()), workspace.scratch().newFile());
        number++;
        // Only 204 says that there is nothing. Any other empty reply may have been cut off.
        Pages.Page page = reply.status() == 204 ? null : take(reply);
        PageSigns signs =
            new PageSigns(
                reply,
                page == null
                    ? new Envelope()
                    : page.reader().envelopeOf(page.file(), workspace.limits()),
                requireNonNullElse(holder, ""));
        requireNoComplaint(signs);
        // A server that does not know the parameter gives its first page for ever.
        requireNew(page == null || seen.isNew(page), reply.request());
        totals.note(signs);
        next = after(reply, page, first.uri());
        Optional.ofNullable(page).ifPresent(pages::add);
        if (next.isEmpty() && (paging == null || !paging.firstOnly())) {
          requireNoMore(signs);
          totals.requireReached(pages::countRecords, counts() ? number - 1 : number, reply);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private boolean counts() {
    return paging != null && paging.counts();
  }

  private URI counted(URI first) {
    if (paging != null && paging.page() != null) {
      return advanced(first, paging.page(), 1, number);
    }
    return paging != null && paging.offset() != null
        ? advanced(first, paging.offset(), 0, offset)
        : first;
  }

  /** It counts on from the request's own value, since servers differ in where they start. */
  private static URI advanced(URI first, String parameter, long usualStart, long steps) {
    long start =
        BaseUrl.valueIn(first, parameter)
            .filter(value -> value.matches("\\d{1,18}"))
            .map(Long::parseLong)
            .orElse(usualStart);
    return BaseUrl.with(first, parameter, Long.toString(start + steps));
  }

  private Pages.Page take(WebReply reply) throws IOException {
    if (reply.status() == 202) {
      // The server has yet to do what was asked.
      throw client.refusal(reply);
    } else if (isXml(reply) && reply.isWebPage()) {
      throw client.webPageRefusal(reply);
    }
    Pages.Page page = pages.next(reply.body(), isXml(reply));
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

  /** Some servers report a failure with a status of success, beside some records or none. */
  private void requireNoComplaint(PageSigns signs) {
    Optional<String> complaint = signs.complaint();
    if (complaint.isPresent()) {
      throw new DroverException(
          ErrorCode.SOURCE_UNAVAILABLE,
          "The reply to %s reports a failure in %s. It was %s"
              .formatted(
                  signs.reply().request().describe(),
                  complaint.get(),
                  client.describe(signs.reply())));
    }
  }

  /** Paging that is missing or misspelt would pass some pages off as all there are. */
  private void requireNoMore(PageSigns last) {
    Optional<String> sign = number == 1 && !counts() ? last.pointer().or(last::flag) : last.flag();
    if (sign.isPresent()) {
      throw new DroverException(
          ErrorCode.SOURCE_UNAVAILABLE,
          "The reply to %s says by %s that there are more pages, and paging does not lead to them. Correct paging, or set it to {firstOnly: true}."
              .formatted(last.reply().request().describe(), sign.get()));
    }
  }

  private Optional<URI> after(WebReply reply, Pages.@Nullable Page page, URI first)
      throws IOException {
    if (paging == null) {
      return reply.nextLink().map(link -> client.follow(reply.request(), link, "links"));
    } else if (page == null || paging.firstOnly()) {
      return Optional.empty();
    } else if (counts()) {
      offset += paging.offset() == null ? 0 : page.reader().count(page.file(), workspace.limits());
      try (Cursor<NestedRecord> records = pages.recordsOf(page)) {
        return records.hasNext() ? Optional.of(counted(first)) : Optional.empty();
      }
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

  private void requireNew(boolean isNew, WebRequest request) {
    if (!isNew) {
      throw new DroverException(
          ErrorCode.SOURCE_UNAVAILABLE,
          "After %d pages, %s has come round to one that it gave before. Check paging against the server's documentation."
              .formatted(number, request.describe()));
    }
  }
}
