package dev.drover.provider.rest;

import dev.drover.connection.web.WebReply;
import dev.drover.record.DroverException;
import dev.drover.record.ErrorCode;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The numbers of records and pages that the replies say there are, which the reading must reach.
 */
final class StatedTotals {
  private final @Nullable Paging paging;
  private Optional<PageSigns.Total> records = Optional.empty();
  private Optional<PageSigns.Total> pages = Optional.empty();

  StatedTotals(@Nullable Paging paging) {
    this.paging = paging;
  }

  void note(PageSigns signs) {
    if (paging == null || !paging.ignoreTotal()) {
      records = binding(records, signs.records());
      pages = binding(pages, signs.pages());
    }
  }

  /**
   * A record that is removed meanwhile makes counted pages shift past another, so those are held to
   * their first total. A link or cursor keeps its place, and is held to the least.
   */
  private Optional<PageSigns.Total> binding(
      Optional<PageSigns.Total> before, Optional<PageSigns.Total> now) {
    return paging != null && paging.counts()
        ? before.or(() -> now)
        : Stream.concat(before.stream(), now.stream())
            .min(Comparator.comparingLong(PageSigns.Total::number));
  }

  void requireReached(LongSupplier recordsRead, long pagesRead, WebReply last) {
    records.ifPresent(total -> require(total, recordsRead.getAsLong(), "records", last));
    // Some servers give no records as one page.
    pages
        .filter(total -> total.number() > 1)
        .ifPresent(total -> require(total, pagesRead, "pages", last));
  }

  private void require(PageSigns.Total total, long read, String unit, WebReply last) {
    if (read < total.number()) {
      throw new DroverException(
          ErrorCode.SOURCE_UNAVAILABLE,
          "The reply to %s says by %s that there are %d %s, and only %d came. %s"
              .formatted(
                  last.request().describe(), total.place(), total.number(), unit, read, cure()));
    }
  }

  private String cure() {
    if (paging == null) {
      return "Give paging. If the first page is all that you want, set it to {firstOnly: true}.";
    }
    return (paging.page() == null
            ? ""
            : "If its pages count from 0, put %s: 0 in the query. ".formatted(paging.page()))
        + "If records were removed meanwhile, start the run again. If that number is only an"
        + " estimate, set paging.ignoreTotal.";
  }
}
