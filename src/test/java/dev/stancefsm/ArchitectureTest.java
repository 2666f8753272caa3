package dev.stancefsm;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import org.junit.jupiter.api.Test;

/** Imports point one way, and a game inherits nothing of the tools. */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Definition.class.getProtectionDomain().getCodeSource().getLocation());

  private static final String[] TOOLS = {
    "..cli..",
    "..debugger..",
    "..replay..",
    "..scenario..",
    "..timeline..",
    "..diagram..",
    "..minimize.."
  };

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void internalsNeverUseThePublicApi() {
    noClasses()
        .that()
        .resideInAPackage("dev.stancefsm.internal..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("dev.stancefsm")
        .check(MAIN);
  }

  @Test
  void nothingBelowTheToolsUsesThem() {
    noClasses()
        .that()
        .resideOutsideOfPackages(TOOLS)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(TOOLS)
        .check(MAIN);
  }

  @Test
  void backEndsDoNotKnowWhatAStatechartIs() {
    noClasses()
        .that()
        .resideInAnyPackage(
            "..internal.program..", "..internal.interpreter..", "..internal.bytecode..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("..internal.model..", "..internal.lower..")
        .check(MAIN);
  }

  @Test
  void eachOptionalLibraryStaysInItsTool() {
    noClasses()
        .that()
        .resideOutsideOfPackage("..cli..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("picocli..")
        .check(MAIN);
    noClasses()
        .that()
        .resideOutsideOfPackage("..diagram..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.eclipse..")
        .check(MAIN);
    noClasses()
        .that()
        .resideOutsideOfPackage("..bytecode..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.objectweb..")
        .check(MAIN);
  }

  @Test
  void theEngineUsesNoReflection() {
    noClasses()
        .that()
        .resideOutsideOfPackages("..cli..", "..bytecode..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("java.lang.reflect..")
        .check(MAIN);
  }

  @Test
  void nothingStaticCanBeReassignedAndNoNameIsVague() {
    fields().that().areStatic().should().beFinal().check(MAIN);
    classes().should().haveNameNotMatching(".*(Utils?|Manager|Impl)").check(MAIN);
  }
}
