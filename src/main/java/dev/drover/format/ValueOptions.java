package dev.drover.format;

import dev.drover.definition.Place;
import dev.drover.record.DateSpelling;
import dev.drover.record.NumberSpelling;
import dev.drover.record.Spelling;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a file writes its values. */
public record ValueOptions(
    @Nullable String decimal, @Nullable String dateFormat, List<String> nulls) {
  public void check(Place place) {
    OptionChecks.decimal(decimal, place);
    OptionChecks.dateFormat(dateFormat, place);
  }

  public Spelling spelling(boolean commaLikely, int thisYear) {
    NumberSpelling numbers =
        commaLikely ? NumberSpelling.BY_SHAPE_COMMA_LIKELY : NumberSpelling.BY_SHAPE;
    if (decimal != null) {
      numbers = decimal.equals(",") ? NumberSpelling.DECIMAL_COMMA : NumberSpelling.DECIMAL_POINT;
    }
    return new Spelling(
        numbers,
        dateFormat == null ? DateSpelling.BY_SHAPE : DateSpelling.of(dateFormat, thisYear));
  }
}
