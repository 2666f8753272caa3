package dev.stancefsm;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.fields;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaMember;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/**
 * Imports point down the levels and back along the stages, and a game inherits no tool's library.
 */
class ArchitectureTest {
  private static final JavaClasses MAIN =
      new ClassFileImporter()
          .importUrl(Definition.class.getProtectionDomain().getCodeSource().getLocation());

  private static final String COMPILE = "dev.stancefsm.internal.compile";
  private static final String RUN = "dev.stancefsm.internal.run..";
  private static final String PLAY = "dev.stancefsm.internal.play..";
  private static final String DOCUMENT = "dev.stancefsm.internal.document..";
  private static final String TOOLS = "dev.stancefsm.internal.tools..";
  private static final List<String> API =
      List.of(
          "dev.stancefsm",
          "dev.stancefsm.problem",
          "dev.stancefsm.replay",
          "dev.stancefsm.debugger");

  private static void forbid(String from, String... to) {
    noClasses()
        .that()
        .resideInAPackage(from)
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(to)
        .check(MAIN);
  }

  private static void confine(String library, String... users) {
    noClasses()
        .that()
        .resideOutsideOfPackages(users)
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(MAIN);
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("dev.(**)").should().beFreeOfCycles().check(MAIN);
  }

  @Test
  void eachFloorUsesOnlyThoseBelow() {
    classes()
        .that()
        .resideInAPackage("..internal..")
        .should()
        .resideInAnyPackage(COMPILE + "..", RUN, DOCUMENT, PLAY, TOOLS)
        .check(MAIN);
    forbid(COMPILE + "..", RUN, DOCUMENT, PLAY, TOOLS, "dev.stancefsm");
    forbid(RUN, DOCUMENT, PLAY, TOOLS, "dev.stancefsm");
    forbid(DOCUMENT, PLAY, TOOLS, "dev.stancefsm");
    forbid(PLAY, TOOLS, "dev.stancefsm");
    forbid("..internal..", "..cli..", "dev.stancefsm.replay", "dev.stancefsm.debugger");
  }

  /** A stage may use what earlier stages made, and what it makes itself. */
  @Test
  void theStagesComeInOrder() {
    List<String> stages =
        List.of(
            "text", "value", "load", "expand", "syntax", "model", "resolve", "program", "lower");
    for (int i = 1; i < stages.size(); i++) {
      forbid(
          COMPILE + "." + stages.get(i - 1),
          stages.stream().skip(i).map(later -> COMPILE + "." + later).toArray(String[]::new));
    }
    forbid(COMPILE + ".lower", "..load", "..syntax", "..resolve");
  }

  @Test
  void backEndsDoNotKnowWhatAStatechartIs() {
    for (String backEnd : List.of("..program", "..interpreter", "..bytecode")) {
      forbid(backEnd, "..model", "..lower");
    }
  }

  @Test
  void whatAGameRunsUsesNoDesktopTool() {
    forbid("dev.stancefsm", "..cli..", "..debugger..", "..diagram..", "..minimize..");
  }

  @Test
  void eachLibraryStaysWhereItIsNeeded() {
    confine("picocli..", "..cli..");
    confine("org.eclipse.elk..", "..diagram..");
    confine("org.eclipse.lsp4j..", "..lsp..");
    confine("org.objectweb..", "..bytecode..");
    confine("com.fasterxml.jackson.databind..", "..cli..", "..tools.debugger..");
    confine("java.lang.reflect..", "..cli..", "..bytecode..");
  }

  @Test
  void thePublicApiShowsNothingInternal() {
    List<JavaClass> shown = new ArrayList<>();
    for (JavaClass type : MAIN) {
      if (API.contains(type.getPackageName())
          && type.getModifiers().contains(JavaModifier.PUBLIC)) {
        shown.addAll(type.getAllRawInterfaces());
        // A superclass may be internal if none of its members shows.
        for (JavaMember member : type.getAllMembers()) {
          if (member.getModifiers().contains(JavaModifier.PUBLIC)) {
            shown.add(member.getOwner());
            shown.addAll(member.getAllInvolvedRawTypes());
          }
        }
      }
    }
    assertTrue(shown.contains(MAIN.get(Snapshot.class)));
    assertEquals(
        List.of(), shown.stream().filter(type -> type.getName().contains(".internal.")).toList());
  }

  @Test
  void nothingStaticCanBeReassigned() {
    fields().that().areStatic().should().beFinal().check(MAIN);
  }

  @Test
  void noNameIsVague() {
    classes().should().haveNameNotMatching(".*(Utils?|Manager|Impl)").check(MAIN);
  }
}
