package dev.drover;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import dev.drover.cli.Main;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final List<String> TIERS =
      List.of(
          "cli http",
          "trigger",
          "run",
          "route",
          "task guess",
          "provider transformer consumer",
          "step",
          "repository format sql",
          "definition scratch",
          "formula record settings spi");
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .importUrl(Main.class.getProtectionDomain().getCodeSource().getLocation());

  private static String[] packages(List<String> tiers) {
    return tiers.stream()
        .flatMap(tier -> Stream.of(tier.split(" ")))
        .map(name -> "dev.drover." + name)
        .toArray(String[]::new);
  }

  @Test
  void packagesDependDownward() {
    classes()
        .should()
        .resideInAnyPackage(packages(TIERS))
        .because("each package needs a tier in this test")
        .check(PRODUCT);
    for (int tier = 1; tier < TIERS.size(); tier++) {
      noClasses()
          .that()
          .resideInAnyPackage(packages(List.of(TIERS.get(tier))))
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(TIERS.subList(0, tier)))
          .because("dependencies point down: move the shared type down, or pass an interface in")
          .check(PRODUCT);
    }
    slices().matching("dev.drover.(*)..").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void theCoreIsPlainJava() {
    noClasses()
        .that()
        .resideInAnyPackage(packages(List.of("formula record")))
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.camel..", "java.sql..", "jakarta..", "io.quarkus..")
        .because("the core does no input or output: put that in a step")
        .check(PRODUCT);
  }

  @Test
  void userCodeNeedsOnlyTheJdk() {
    classes()
        .that()
        .resideInAPackage("dev.drover.spi")
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage("dev.drover.spi", "java..", "org.jspecify..")
        .because("its jar is all that user code compiles against")
        .check(PRODUCT);
  }
}
