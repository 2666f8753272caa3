package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.text.Source;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** The one place where the debugger writes to a disk. */
final class DefinitionFile {
  private static final int MOST_MOVES = 20;
  private static final int MILLISECONDS_BETWEEN_MOVES = 25;

  /** Puts one file in another's place. */
  interface Mover {
    void move(Path from, Path to) throws IOException;
  }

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
    replace(loaded, text, (from, to) -> Files.move(from, to, StandardCopyOption.ATOMIC_MOVE));
  }

  static void replace(Source loaded, String text, Mover mover) throws Declined {
    String name = loaded.name();
    if (!exists(name)) {
      throw new Declined(name + " is not a file on this disk, so nothing was written.");
    }
    try {
      Path file = Path.of(name).toRealPath();
      if (!Files.isWritable(file)) {
        throw new Declined(name + " is read-only, so nothing was written.");
      }
      byte[] before = Files.readAllBytes(file);
      ByteBuffer after = savedAlike(before, loaded, text);
      Path draft = Files.createTempFile(file.getParent(), ".stance", ".tmp");
      try {
        write(draft, after);
        if (Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
        for (int moves = 1; ; moves++) {
          // Compared last, to leave an editor the least time to save in between.
          if (!Arrays.equals(Files.readAllBytes(file), before)) {
            throw changed(loaded);
          }
          try {
            mover.move(draft, file);
            return;
          } catch (FileSystemException inUse) {
            // Windows refuses while anyone has the file open, as a watcher does for a moment.
            if (moves == MOST_MOVES) {
              throw inUse;
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(MILLISECONDS_BETWEEN_MOVES));
          }
        }
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (CharacterCodingException e) {
      throw new Declined("A value holds half of a character, so nothing was written.");
    } catch (IOException e) {
      throw new Declined(name + " could not be written, and is as it was: " + e);
    }
  }

  /** Encodes text in the way that turns the loaded text into the file's bytes. */
  private static ByteBuffer savedAlike(byte[] file, Source loaded, String text)
      throws Declined, CharacterCodingException {
    for (Charset charset :
        List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      for (String mark : List.of("", "\uFEFF")) {
        if (Arrays.equals(file, (mark + loaded.text()).getBytes(charset))) {
          return charset.newEncoder().encode(CharBuffer.wrap(mark + text));
        }
      }
    }
    throw changed(loaded);
  }

  private static Declined changed(Source loaded) {
    return new Declined(
        loaded.name()
            + " has changed since the machine was loaded from it, so nothing was written.");
  }

  private static void write(Path file, ByteBuffer rest) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      while (rest.hasRemaining()) {
        channel.write(rest);
      }
      channel.force(true);
    }
  }
}
