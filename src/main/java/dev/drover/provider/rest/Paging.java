package dev.drover.provider.rest;

import dev.drover.definition.Default;
import dev.drover.definition.Place;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a server's replies lead from one page to the next. */
public record Paging(
    @Nullable String next,
    @Nullable String cursor,
    @Nullable String parameter,
    @Nullable String page,
    @Nullable String offset,
    @Default("false") boolean firstOnly,
    @Default("false") boolean ignoreTotal) {
  void check(Place place) {
    if (Stream.of(next, cursor, page, offset).filter(Objects::nonNull).count()
        != (firstOnly ? 0 : 1)) {
      place.problem("Give one of next, cursor, page, offset and firstOnly.");
    } else if ((cursor == null) != (parameter == null)) {
      place
          .key("parameter")
          .problem(
              "A cursor, and only a cursor, has a parameter: the one that it is sent back in.");
    }
  }

  /** Whether it asks by number, rather than by what each reply points to. */
  boolean counts() {
    return page != null || offset != null;
  }
}
