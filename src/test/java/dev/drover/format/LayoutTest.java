package dev.drover.format;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          id,n/1,2 | header 1
          "# Terms/# Cite us, the net, the year/year,mean,sd/1970,3.5,1" | header 3
          "# of items,name/1,nut/2,bolt" | header 1
          "#,name/1,nut" | header 1
          Report,March/Day,2024-03-01/id,a,b,c/1,2,3,4 | header 3
          Bank:,North/Account:,12//day,sum/2024-03-01,5 | header 4
          Exported,2024-03-01//day,sum/2024-03-01,5 | header 3
          Report,March/land,2023,2024,2025,2026/NO,1,2,3,4 | header 2
          a,few,,stray,words/name,age,job,born,died/Ann,3,x,1,2 | header 2
          id,price,side/1,2.5,buy,0/2,2.6,sell,0 | header 1
          ,b,,d/1,x,1.5,y/2,x,2.5,y | header 1
          id,n/1,2/3,4,5,6,7,8 | header 1
          name,city/Ann,Oslo/Bob,Rome,a,b,c,d | header 1
          name,city/Ann,Oslo,/Bob,Rome, | header 1
          id,n/A,NA/B,2 | header 1
          id,n/A,unknown/B,2 | header 1
          id,n//A,unknown/B,2 | header 1
          Staff/name,city,job/Ann,Oslo,cook | header 2
          Ann,1987/Bob,1990 | record 1
          1,NA/2,5 | record 1
          Staff/Bob,Rome,clerk/Ann,Oslo,cook | doubt 2
          Prices/1,2,3/4,5,6 | doubt 2
          name,city/Ann,Oslo,x/Bob,Rome,y | doubt 2
          """)
  void theHeaderIsNeverARecord(String lines, String expected) {
    List<RawRow> rows = new ArrayList<>();
    for (String line : lines.split("/", -1)) {
      rows.add(
          new RawRow(
              rows.size() + 1,
              Stream.of(line.split(",", -1)).map(cell -> cell.isEmpty() ? null : cell).toArray()));
    }
    Layout layout = Layout.of(new Delimiter(',', false), rows, List.of());
    assertThat(
            (layout.isInDoubt() ? "doubt " : layout.startsWithRecord() ? "record " : "header ")
                + layout.top().number())
        .isEqualTo(expected);
  }
}
