package dev.drover.testing;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Its subclasses' tests run on H2 and on MariaDB. */
@ParameterizedClass
@EnumSource(Repository.class)
public abstract class OnEachRepository {
  @org.junit.jupiter.params.Parameter protected Repository repository;
  protected Drover drover;

  @BeforeEach
  void connect() {
    drover = repository.shared();
  }
}
