package dev.drover.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TableHoldTest {
  private final TableHold session = new TableHold();
  private final TableHold spare = new TableHold();

  /** The next transaction has the table before this one commits. */
  private void overlap() {
    spare.begin();
    session.end();
    session.takeOver(spare);
  }

  @Test
  void overlappingTransactionsHoldTheTableFromTheSecondThatIsTakenOver() {
    session.begin();
    overlap();
    assertThat(session.isUnbroken()).isFalse();
    overlap();
    assertThat(session.isUnbroken()).isTrue();
  }

  @Test
  void aTransactionThatGetsTheTableAfterTheCommitLeavesAGap() {
    overlap();
    session.end();
    spare.begin();
    session.takeOver(spare);
    assertThat(session.isUnbroken()).isFalse();
  }

  @Test
  void aRollbackLeavesAGapThoughTheTableIsTakenAgain() {
    overlap();
    overlap();
    session.abandon();
    assertThat(session.isUnbroken()).isFalse();
    session.begin();
    overlap();
    assertThat(session.isUnbroken()).isFalse();
  }

  @Test
  void aHeadStartThatNeverReachedTheTableLeavesAGap() {
    overlap();
    session.end();
    session.takeOver(spare);
    assertThat(session.isUnbroken()).isFalse();
  }
}
