package dev.drover.provider.rest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.drover.format.nested.JsonText;
import dev.drover.format.nested.NestedRecord;
import dev.drover.record.Fingerprint;
import dev.drover.scratch.Cursor;
import java.io.IOException;
import java.net.URI;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Notices when paging comes round to an address, or to records, that it has had before. */
final class SeenPages {
  private static final String EMPTY = Fingerprint.of("");

  private final Pages pages;

  /** Fingerprints of addresses, and of the records of those pages that start like another. */
  private final Set<String> seen = new HashSet<>();

  private final Map<String, Pages.Page> firstByStart = new HashMap<>();
  private final Set<Pages.Page> readWhole = new HashSet<>();

  SeenPages(Pages pages) {
    this.pages = pages;
  }

  boolean isNew(URI address) {
    return seen.add(Fingerprint.of(address.toString()));
  }

  /** Most pages differ in their first record, and need not be read further. */
  boolean isNew(Pages.Page page) throws IOException {
    String start = fingerprint(page, 1);
    // A cursor may lead through any number of empty pages.
    Pages.Page alike = start.equals(EMPTY) ? null : firstByStart.putIfAbsent(start, page);
    if (alike != null && readWhole.add(alike)) {
      seen.add(fingerprint(alike, Long.MAX_VALUE));
    }
    return alike == null || seen.add(fingerprint(page, Long.MAX_VALUE));
  }

  private String fingerprint(Pages.Page page, long mostRecords) throws IOException {
    try (Cursor<NestedRecord> records = pages.recordsOf(page);
        Fingerprint content = new Fingerprint()) {
      for (long taken = 0; taken < mostRecords && records.hasNext(); taken++) {
        content.write(JsonText.of(records.next().members()).getBytes(UTF_8));
      }
      return content.toString();
    }
  }
}
