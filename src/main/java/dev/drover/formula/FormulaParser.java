package dev.drover.formula;

import dev.drover.record.Values;
import dev.drover.settings.Limits;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;

/** Turns a formula's text into {@link Syntax}, by recursive descent. */
public final class FormulaParser {
  static final String CHOICE = "?";
  static final String NEGATION = "-x";
  static final String INCREMENT = "INCREMENT[]";

  /** Operators in a row nest in the tree though not on the page, so they get more room. */
  private static final int CHAIN_PER_LEVEL = 10;

  private static final int MOST_DIGITS = 200;
  private static final List<String> COMPARISONS = List.of("=", "<>", "<", "<=", ">", ">=");

  private final List<Token> tokens;
  private final int mostDepth;
  private final IdentityHashMap<Syntax, Integer> heights = new IdentityHashMap<>();
  private int next;
  private int depth;

  private FormulaParser(String formula, int mostDepth) {
    this.tokens = Token.scan(formula);
    this.mostDepth = mostDepth;
  }

  public static Syntax parse(String formula, int mostDepth) {
    FormulaParser parser = new FormulaParser(formula, mostDepth);
    Syntax whole = parser.choice();
    if (parser.peek().kind() != Token.Kind.END) {
      throw parser.unexpected("an operator");
    }
    return whole;
  }

  private Syntax choice() {
    Syntax condition = chain(List.of("OR"), () -> chain(List.of("AND"), this::negation));
    if (!take("?")) {
      return condition;
    }
    Syntax then = nested(this::choice);
    expect(":");
    return call(CHOICE, List.of(condition, then, nested(this::choice)));
  }

  private Syntax negation() {
    return take("NOT")
        ? call("NOT", List.of(nested(this::negation)))
        : chain(COMPARISONS, this::membership);
  }

  private Syntax membership() {
    Syntax value = sum();
    boolean isNegated = peek().is("NOT") && tokens.get(next + 1).is("IN");
    next += isNegated ? 1 : 0;
    if (!take("IN")) {
      return value;
    }
    expect("(");
    List<Syntax> operands = new ArrayList<>(List.of(value));
    operands.addAll(arguments(")"));
    return isNegated ? call("NOT", List.of(call("IN", operands))) : call("IN", operands);
  }

  private Syntax sum() {
    return chain(List.of("+", "-"), () -> chain(List.of("*", "/", "DIV", "MOD"), this::signed));
  }

  private Syntax signed() {
    return take("-") ? call(NEGATION, List.of(nested(this::signed))) : operand();
  }

  private Syntax chain(List<String> operators, Supplier<Syntax> operand) {
    Syntax left = operand.get();
    while (operators.stream().anyMatch(peek()::is)) {

      String operator = tokens.get(next++).text().toUpperCase(Locale.ROOT);

      left = call(operator, List.of(left, operand.get()));
    }
    return left;
  }

  private Syntax operand() {
    if (take("(")) {
      Syntax inner = nested(this::choice);
      expect(")");
      return inner;
    }
    Token token = peek();
    if (token.kind() == Token.Kind.SYMBOL || token.kind() == Token.Kind.END) {
      throw unexpected("a value");
    }
    next++;
    return switch (token.kind()) {
      case NUMBER -> new Syntax.Literal(number(token.text()));
      case STRING -> new Syntax.Literal(token.text());
      case PARAMETER -> new Syntax.ParameterName(token.text().substring(1));
      default -> named(token);
    };
  }

  private Syntax named(Token name) {
    if (take("(")) {
      return call(name.text(), arguments(")"));
    } else if (name.is("INCREMENT") && take("[")) {
      return call(INCREMENT, arguments("]"));
    } else if (name.is("True") || name.is("False")) {
      return new Syntax.Literal(name.is("True"));
    } else if (name.is("Null")) {
      return new Syntax.Literal(null);
    }
    int dot = name.text().indexOf('.');
    return new Syntax.FieldName(
        dot < 0 ? null : name.text().substring(0, dot), name.text().substring(dot + 1));
  }

  private List<Syntax> arguments(String closer) {
    List<Syntax> arguments = new ArrayList<>();
    if (!take(closer)) {
      do {
        arguments.add(nested(this::choice));
      } while (take(","));

      expect(closer);
    }
    return arguments;
  }

  private static Object number(String text) {
    if (text.length() > MOST_DIGITS) {
      throw new FormulaException("The number " + Values.quote(text) + " is too long.");
    }
    BigDecimal number = new BigDecimal(text);
    if (text.chars().allMatch(Character::isDigit)
        && number.toBigInteger().bitLength() < Long.SIZE) {
      return number.longValue();
    }
    return number;
  }

  private Syntax nested(Supplier<Syntax> part) {
    if (++depth > mostDepth) {
      throw tooDeep("is nested more than " + mostDepth + " deep");
    }
    Syntax result = part.get();
    depth--;
    return result;
  }

  /** Whatever walks the tree later can rely on its height. */
  private Syntax call(String name, List<Syntax> operands) {
    int height =
        1 + operands.stream().mapToInt(operand -> heights.getOrDefault(operand, 0)).max().orElse(0);
    if (height > mostDepth * CHAIN_PER_LEVEL) {
      throw tooDeep("has more than " + mostDepth * CHAIN_PER_LEVEL + " operators in a row");
    }
    Syntax call = new Syntax.Call(name, operands);
    heights.put(call, height);
    return call;
  }

  private static FormulaException tooDeep(String how) {
    return new FormulaException(
        "The formula " + how + ". Spread it over several fields. " + Limits.raise("FORMULA_DEPTH"));
  }

  private Token peek() {
    return tokens.get(next);
  }

  private boolean take(String word) {
    boolean found = peek().is(word);
    if (found) {
      next++;
    }
    return found;
  }

  private void expect(String word) {
    if (!take(word)) {
      throw unexpected('"' + word + '"');
    }
  }

  private FormulaException unexpected(String wanted) {
    Token token = peek();
    if (token.kind() == Token.Kind.END) {
      return new FormulaException("The formula ends where " + wanted + " should follow.");
    }
    return new FormulaException(
        "Expected %s at position %d, but found %s.%s"
            .formatted(
                wanted,
                token.position(),
                Values.quote(token.text()),
                token.kind() == Token.Kind.NAME ? " " + FormulaCompiler.QUOTE_HINT : ""));
  }
}
