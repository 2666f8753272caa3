package dev.stancefsm.internal.compile.expand;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class SymbolicLinksTest {
  @TempDir Path folder;

  /** Compiles {@code game/link/m.yaml}, where the link leads to {@code real/parts}. */
  private Compilation compile(String text, String... otherNamesAndTexts) throws IOException {
    Path parts = Files.createDirectories(folder.resolve("real/parts"));
    Path link =
        Files.createSymbolicLink(
            Files.createDirectory(folder.resolve("game")).resolve("link"), parts);
    Files.writeString(parts.resolve("m.yaml"), text);
    for (int i = 0; i < otherNamesAndTexts.length; i += 2) {
      Files.writeString(folder.resolve(otherNamesAndTexts[i]), otherNamesAndTexts[i + 1]);
    }
    return Compiler.compile(link.resolve("m.yaml").toString(), Disk.DEFAULT, Map.of(), null);
  }

  /** Checks what the root does on entry, from the disk and again from the kept text. */
  private static void assertEnters(List<String> actions, Compilation compiled) {
    assertEquals(List.of(), compiled.problems());
    for (Compilation each : List.of(compiled, Compiler.compile(compiled.model().origin(), null))) {
      assertEquals(List.of(), each.problems());
      assertEquals(
          actions,
          Node.itemsOf(each.tree().root().under("enter")).stream()
              .map(item -> item.span().text())
              .toList());
    }
  }

  @Test
  void theParentOfALinkedFolderIsTheOneThatTheSystemFinds() throws IOException {
    assertEnters(
        List.of("far", "real"),
        compile(
            "extends: ../base.yaml",
            "real/base.yaml",
            "{extends: far.yaml, enter: [inherited, real]}",
            "real/far.yaml",
            "enter: far",
            "game/base.yaml",
            "enter: beside"));
  }

  @Test
  void aFileBesideTheLinkIsFoundIfTheSystemFindsNone() throws IOException {
    assertEnters(
        List.of("beside"), compile("extends: ../base.yaml", "game/base.yaml", "enter: beside"));
  }

  @Test
  void twoSpellingsOfAFileAreOneBase() throws IOException {
    assertEnters(
        List.of("once"),
        compile("extends: [b.yaml, ../parts/b.yaml]", "real/parts/b.yaml", "enter: once"));
  }

  @Test
  void twoSpellingsOfAFileAreACycle() throws IOException {
    assertEquals(
        List.of(Code.CYCLE),
        compile("extends: ../parts/m.yaml").problems().stream().map(Problem::code).toList());
  }
}
