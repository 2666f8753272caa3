package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.load.Encoding;
import dev.stancefsm.internal.compile.text.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;

/** The one place where the debugger writes to a disk. */
final class DefinitionFile {
  private DefinitionFile() {}

  /** Returns whether a source's name is that of a file, and not one of a game's own assets. */
  static boolean exists(String name) {
    try {
      return Files.exists(Path.of(name));
    } catch (InvalidPathException notAPath) {
      return false;
    }
  }

  /** Replaces a file's text in one step, in its own encoding, if it still holds what was loaded. */
  static void replace(Source loaded, String text) throws Declined {
    String name = loaded.name();
    if (!exists(name)) {
      throw new Declined(name + " is not a file on this disk, so nothing was written.");
    }
    try {
      Path file = Path.of(name).toRealPath();
      if (!Files.isWritable(file)) {
        throw new Declined(name + " is read-only, so nothing was written.");
      }
      Encoding encoding = Encoding.of(Files.readAllBytes(file));
      Path draft = Files.createTempFile(file.getParent(), ".stance", ".tmp");
      try {
        write(draft, encoding.encode(text));
        if (Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
        // Compared last, to leave an editor the least time to save in between.
        if (!Arrays.equals(Files.readAllBytes(file), encoding.encode(loaded.text()))) {
          throw new Declined(
              name + " has changed since the machine was loaded from it, so nothing was written.");
        }
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (CharacterCodingException e) {
      throw new Declined("The encoding of " + name + " lacks a character, so nothing was written.");
    } catch (IOException e) {
      throw new Declined(name + " could not be written, and is as it was: " + e);
    }
  }

  private static void write(Path file, byte[] bytes) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      ByteBuffer rest = ByteBuffer.wrap(bytes);
      while (rest.hasRemaining()) {
        channel.write(rest);
      }
      channel.force(true);
    }
  }
}
