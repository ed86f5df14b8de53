package dev.drover.format;

import dev.drover.definition.Default;
import dev.drover.definition.Inline;
import dev.drover.definition.Place;
import dev.drover.definition.Selector;

/** A provider's {@code excel} options. */
public record ExcelOptions(
    @Default("1") Selector sheet,
    @Default("'A:XFD'") SheetRange range,
    @Inline ReadOptions common) {
  public void check(Place place) {
    common.check(place);
  }
}
