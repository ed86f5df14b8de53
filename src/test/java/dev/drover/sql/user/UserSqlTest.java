package dev.drover.sql.user;

import static org.assertj.core.api.Assertions.assertThat;

import dev.drover.sql.dialect.Dialect;
import java.util.List;
import org.junit.jupiter.api.Test;

class UserSqlTest {
  private static UserSql one(String text, Dialect dialect) {
    List<UserSql> statements = UserSql.parse(text, dialect);
    assertThat(statements).hasSize(1);
    return statements.get(0);
  }

  @Test
  void onlyANameOutsideQuotesAndCommentsIsBound() {
    UserSql maria =
        one(
            "select ':a', \"\\\":b\", `:c`, 'it\\'s :d', @v := :e -- :f\n, 1--:g # :h\n /* :i */;",
            Dialect.MARIADB);
    assertThat(maria.names()).containsExactly("e", "g");
    assertThat(maria.text()).contains("':a'", ":= ?", "1--?").doesNotEndWith(";");

    UserSql postgres =
        one(
            "select x::int, '\\', :a, E'\\':b', $$:c$$, $t$ $$ :d $t$, list[1:n], j ? :e::text /*"
                + " /* :f */ :g */ --:h",
            Dialect.POSTGRESQL);
    assertThat(postgres.names()).containsExactly("a", "e");
    assertThat(postgres.text()).contains("j ?? ?::text");
  }

  @Test
  void semicolonsPartStatementsButNotTheBodyOfARoutine() {
    assertThat(
            UserSql.parse(
                "delete from a;; insert into a values (';', :x); -- done", Dialect.MARIADB))
        .map(UserSql::text)
        .containsExactly("delete from a", "insert into a values (';', ?)");
    one("create procedure p() begin delete from a; delete from b; end", Dialect.MARIADB);
    assertThat(one("begin not atomic delete from a; end", Dialect.MARIADB).problem()).isEmpty();
    assertThat(UserSql.parse("select 1 as atomic; commit", Dialect.POSTGRESQL)).hasSize(2);
    one("do $$ begin delete from a; end $$", Dialect.POSTGRESQL);
  }

  @Test
  void aQueryOnlyReads() {
    assertThat(one("/* hint */ (select 1) union (select 2)", Dialect.MARIADB).isQuery()).isTrue();
    for (String text :
        List.of(
            "delete from a",
            "select 1 into outfile '/x'",
            "select 1 /*! into outfile '/x' */",
            "call p()")) {
      assertThat(one(text, Dialect.MARIADB).isQuery()).as(text).isFalse();
    }
  }

  @Test
  void aLongTextIsNoBurden() {
    assertThat(one("select '" + "a\\' b'' ".repeat(100_000) + "', :x", Dialect.MARIADB).names())
        .containsExactly("x");
  }
}
