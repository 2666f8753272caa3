package dev.stancefsm.internal.tools.debugger;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.stancefsm.internal.compile.text.Source;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DefinitionFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"UTF-8, false", "UTF-8, true", "UTF-16LE, true", "UTF-16BE, true"})
  void theEncodingIsKept(String charset, boolean marked) throws Exception {
    String mark = marked ? "\uFEFF" : "";
    Path file = Files.write(folder.resolve("m.yaml"), (mark + "a: 1 # café").getBytes(charset));
    DefinitionFile.replace(new Source(file.toString(), "a: 1 # café"), "a: 2 # café");
    assertArrayEquals((mark + "a: 2 # café").getBytes(charset), Files.readAllBytes(file));
  }

  @Test
  void aMoveIsTriedAgainWhileTheFileIsInUse() throws Exception {
    Path file = Files.writeString(folder.resolve("m.yaml"), "a: 1");
    Deque<IOException> refusals =
        new ArrayDeque<>(Collections.nCopies(2, new AccessDeniedException("m.yaml")));
    DefinitionFile.replace(
        new Source(file.toString(), "a: 1"),
        "a: 2",
        (from, to) -> {
          if (!refusals.isEmpty()) {
            throw refusals.remove();
          }
          Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        });
    assertEquals("a: 2", Files.readString(file));
  }

  @Test
  void aFileThatHasChangedIsLeftAsItIs() throws Exception {
    Path file = Files.writeString(folder.resolve("m.yaml"), "a: 3");
    assertThrows(
        Declined.class, () -> DefinitionFile.replace(new Source(file.toString(), "a: 1"), "a: 2"));
    assertEquals("a: 3", Files.readString(file));
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(file), files.toList());
    }
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkStaysALinkAndPermissionsAreKept() throws Exception {
    Path file = Files.writeString(folder.resolve("m.yaml"), "a: 1");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-rw-r--"));
    Path link = Files.createSymbolicLink(folder.resolve("link.yaml"), file);
    DefinitionFile.replace(new Source(link.toString(), "a: 1"), "a: 2");
    assertTrue(Files.isSymbolicLink(link));
    assertEquals("a: 2", Files.readString(file));
    assertEquals("rw-rw-r--", PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
  }
}
