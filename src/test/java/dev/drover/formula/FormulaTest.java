package dev.drover.formula;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.drover.record.BadValue;
import dev.drover.record.Cell;
import dev.drover.record.ErrorCode;
import dev.drover.record.Field;
import dev.drover.record.FieldType;
import dev.drover.record.Fields;
import dev.drover.record.Spelling;
import dev.drover.record.Values;
import dev.drover.record.flow.Origin;
import dev.drover.record.flow.Source;
import dev.drover.testing.Mangler;
import java.time.LocalDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FormulaTest {
  private static final Fields FIELDS =
      new Fields(
          List.of(
              Field.of("qty", FieldType.INTEGER),
              Field.of("none", FieldType.INTEGER),
              Field.of("cell", FieldType.UNTYPED),
              Field.of("name", FieldType.STRING),
              Field.of("ten", FieldType.UNTYPED),
              Field.of("nine", FieldType.UNTYPED),
              Field.of("day", FieldType.UNTYPED)));
  private static final Object[] VALUES = {
    7L,
    null,
    new Cell("1,5", null, Spelling.PLAIN),
    "a🍵b",
    new Cell("10", null, Spelling.PLAIN),
    new Cell("9", null, Spelling.PLAIN),
    new Cell("01.03.2024", null, Spelling.PLAIN)
  };
  private static final FormulaCompiler COMPILER =
      new FormulaCompiler(
          Map.of("batch", Formula.constant(FieldType.STRING, "b7")),
          LocalDateTime.of(2024, 3, 1, 9, 30),
          100);

  private static Formula compile(String text) {
    return COMPILER.compile(
        text,
        new FieldScope() {
          @Override
          public Formula find(String port, String id) {
            return FIELDS.has(id) ? Formula.upstream(FIELDS.get(id), FIELDS.indexOf(id)) : null;
          }

          @Override
          public Collection<String> ids() {
            return FIELDS.ids();
          }
        },
        FieldType.UNTYPED);
  }

  private static String evaluate(String text) {
    return Values.textOrNull(
        compile(text)
            .evaluate(
                new Frame(
                    VALUES,
                    VALUES,
                    new Origin(new Source("read", "in.csv", FIELDS.ids()), 12, VALUES),
                    3)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          1 + 2 * 3 - -1 => 8
          7 / 2 => 3.5
          0.1 + 0.2 = 0.3 => true
          -7 DIV 2 => -3
          -7 MOD 2 => -1
          qty > 5 AND NOT qty = 6 ? 'big' : 'small' => big
          none + 1 =>
          none > 1 OR True => true
          none > 1 AND False => false
          NOT none > 1 =>
          none > 1 ? 1 : 2 => 2
          Iif(qty = 7, 1, 1 / 0) => 1
          cell * 2 = 3 => true
          Max(nine, ten) => 10
          ten > nine AND day >= '2024-01-01' => true
          'it''s' + "-" + $BATCH => it's-b7
          Coalesce(none, Null, qty) => 7
          IsNull(NullIf(qty, 7)) => true
          upper(Trim(' é ')) + Lower('X') => Éx
          Length(name) => 3
          Left(name, 2) + Right(name, 1) + Mid(name, 2, 1) => a🍵b🍵
          Find(name, 'b') * 10 + Find(name, 'z') => 30
          Replace('a.b.c', '.', '$1') => a$1b$1c
          Concat('n', qty, True) => n7true
          PadLeft('42', 5, '0') => 00042
          StartsWith(name, 'a') AND EndsWith(name, 'b') AND Contains(name, '🍵') => true
          Matches('ab1', '[a-z]+') => false
          Round(2.345, 2) = 2.35 AND Round(-2.5) = -3 => true
          Floor(-1.5) * 100 + Ceiling(1.2) * 10 + Trunc(-1.7) = -181 => true
          Power(2, 10) + Sqrt(16) + Abs(-1) = 1029 => true
          Min(qty, 3) + Max(qty, 3) => 10
          AddMonths(Date(2024, 1, 31), 1) => 2024-02-29
          DaysBetween(Today(), AddDays(Date(2024, 2, 28), 1)) => -1
          Year(Now()) * 10000 + Month(Now()) * 100 + Day(Now()) => 20240301
          ToDate('1 Mar 2024') = Today() => true
          qty IN (1, 7) AND ten NOT IN (9, 11) AND name IN ('a🍵b') => true
          IsNull(none IN (1)) AND IsNull(qty IN (1, none)) AND qty IN (none, 7) => true
          Extract('AB-12', '([A-Z]+)-([0-9]+)', 2) + Extract(name, 'b') => 12b
          IsNull(Extract(name, 'x')) AND IsNull(SplitPart('a;b', ';', 3)) => true
          ReplaceAll('a1b22', '([0-9]+)', '<$1>') => a<1>b<22>
          SplitPart('a.|b.|c', '.|', 2) => b
          Left(Sha256('abc'), 8) => ba7816bf
          Hour(AddMinutes(Now(), 31)) * 100 + Minute(AddHours(Now(), -10)) => 1030
          ToString(ToDateTime('1/3/2024 9.05', 'd/M/yyyy H.mm'), 'dd/MM HH:mm') => 01/03 09:05
          ToDate('2026-02', 'yyyy-MM') = Date(2026, 2, 1) => true
          ToReal('1.234', ',') + ToReal(cell, ',') => 1235.5
          ToString(ToInteger('12.0')) + ToString(ToReal('1e3')) => 121000
          SourceFile() + ':' + ToString(SourceRow()) => in.csv:12
          INCREMENT[10, 5] => 20
          """)
  void evaluates(String formula, String expected) {
    assertThat(evaluate(formula)).isEqualTo(expected);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "qty / 0",
        "qty MOD 0",
        "9223372036854775807 + qty",
        "Sqrt(0 - qty)",
        "Date(2023, 2, 22 + qty)",
        "Power(qty, 999999999)",
        "AddDays(Today(), qty * 999999)"
      })
  void failsTheRecord(String formula) {
    assertThatThrownBy(() -> evaluate(formula))
        .isInstanceOfSatisfying(
            BadValue.class,
            bad -> assertThat(bad.fault().code()).isEqualTo(ErrorCode.FORMULA_FAILED));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          acme => YAML strips one pair of quotes
          qyt + 1 => Did you mean qty?
          $bacth => Did you mean batch?
          Uper(name) => Did you mean Upper?
          name * 2 => number
          'open => quote
          """)
  void isRefusedWithACure(String formula, String cure) {
    assertThatThrownBy(() -> compile(formula))
        .isInstanceOf(FormulaException.class)
        .hasMessageContaining(cure);
  }

  @Test
  void nestingHasALimit() {
    assertThat(evaluate("(".repeat(90) + "1" + ")".repeat(90))).isEqualTo("1");
    assertThatThrownBy(() -> compile("(".repeat(50_000) + "1"))
        .hasMessageContaining("DROVER_LIMIT_FORMULA_DEPTH");
  }

  @Property(seed = "7", tries = 3000)
  void anyTokensGiveAValueOrAClearRefusal(@ForAll("tokens") List<String> tokens) {
    Throwable thrown =
        org.assertj.core.api.Assertions.catchThrowable(() -> evaluate(String.join(" ", tokens)));
    assertThat(thrown == null || thrown instanceof FormulaException || thrown instanceof BadValue)
        .as("%s", thrown)
        .isTrue();
  }

  @Provide
  Arbitrary<List<String>> tokens() {
    return Arbitraries.of(
            "qty none cell name 1 0.5 'x' Null True ( ) , + - * / DIV = < AND NOT ? : Mid( Round( Iif( Year( Min( INCREMENT[ ] $batch . '"
                .split(" "))
        .list()
        .ofMaxSize(7);
  }

  private static void evaluateOrBlameTheRecord(String text) {
    try {
      evaluate(text);
    } catch (BadValue e) {
      assertThat(e.fault().message()).isNotBlank();
    }
  }

  @Test
  void aMangledFormulaIsRefusedOrGivesAValueOrABadRecord() {
    new Mangler(
            14,
            List.of(
                "qty * 2 + cell / 3",
                "qty > 1 AND NOT IsNull(none) ? 'a' : name + $batch",
                "Mid(name, 1, Length(name)) = \"x\"",
                "Year(AddDays(day, ten MOD 7))"),
            "(",
            ")",
            "-",
            "NOT ",
            "'",
            "\"",
            ",",
            " ? 1 : ",
            "9",
            ".",
            "$",
            " + qty",
            " * 99999",
            " DIV 0",
            "Abs(",
            "INCREMENT[",
            "I1.",
            "Null")
        .feed(20_000, FormulaException.class, FormulaTest::evaluateOrBlameTheRecord);
  }

  @Test
  void everyFunctionBearsExtremeArguments() {
    List<String> operands =
        List.of(
            "qty",
            "none",
            "cell",
            "name",
            "day",
            "Null",
            "True",
            "0",
            "-1",
            "0.5",
            "2147483648",
            "-2147483649",
            "999999999",
            "9223372036854775807",
            "(-9223372036854775807 - 1)",
            "Power(10.5, 30)",
            "''",
            "'('",
            "'(a{999}){999}'",
            "'yyyy'",
            "'1e999'",
            "Date(9999, 12, 31)",
            "Now()");
    Mangler dice = new Mangler(15, operands);
    Mangler.feed(
        60_000,
        () ->
            Stream.generate(() -> dice.pick(operands))
                .limit(dice.pick(List.of(1, 2, 2, 3, 3)))
                .collect(joining(", ", dice.pick(FormulaCompiler.functionNames()) + "(", ")")),
        FormulaException.class,
        FormulaTest::evaluateOrBlameTheRecord);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          AddHours(Now(), 9223372036854775800 + qty) => outside the years 1 to 9999
          AddMinutes(Now(), qty * 999999999999999) => outside the years 1 to 9999
          AddDays(Today(), 9223372036854775800 + qty) => outside the years 1 to 9999
          AddMonths(Today(), qty * 999999999999) => outside the years 1 to 9999
          Date(2024, qty * 999999999999, 1) => no such day
          ToReal(name, ',') => with the decimal mark ",". Correct it, or the formula.
          ToDate(name, 'yyyyMMdd') => in the pattern "yyyyMMdd". Correct it, or the formula.
          """)
  void aFailureIsToldInTheFormulasOwnTerms(String formula, String words) {
    assertThatThrownBy(() -> evaluate(formula))
        .isInstanceOfSatisfying(
            BadValue.class, bad -> assertThat(bad.fault().message()).contains(words));
  }
}
