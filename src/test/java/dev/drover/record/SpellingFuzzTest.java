package dev.drover.record;

import dev.drover.testing.Mangler;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SpellingFuzzTest {
  @Test
  void anyTextIsAValueOrABadValue() {
    Mangler mangler =
        new Mangler(
            11,
            List.of(
                "1,234.50",
                "-1 234,5",
                "1e3",
                "9223372036854775807",
                "2024-03-01",
                "01.03.2024 9:30 PM",
                "Mar 1, 2024",
                "31/01/2024",
                "9999-12-31T23:59:59.999999-02:00",
                "yes"),
            "9",
            "0",
            "00",
            ".",
            ",",
            "-",
            "+",
            "e999",
            "E-999",
            " ",
            "\u00a0",
            "T",
            ":60",
            "Z",
            "+99:99",
            "٣",
            "\uD83C",
            "/",
            "Feb");
    List<Spelling> spellings =
        Stream.of(NumberSpelling.values())
            .flatMap(
                numbers ->
                    Stream.of("", "d/M/yyyy", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX")
                        .map(dates -> new Spelling(numbers, DateSpelling.of(dates))))
            .toList();
    mangler.feed(
        200_000,
        BadValue.class,
        text ->
            Field.of("f", mangler.pick(List.of(FieldType.values())))
                .asStored()
                .accept(new Cell(text, null, mangler.pick(spellings))));
  }
}
