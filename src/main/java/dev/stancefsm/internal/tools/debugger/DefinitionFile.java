package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.load.Characters;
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
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Replaces a file atomically, in its own encoding and line ends. The debugger and the editor both
 * save through it.
 */
public final class DefinitionFile {
  private static final Pattern LINE = Pattern.compile("\\G([^\r\n]*+)(\r\n?|\n)");
  private static final int MAX_MOVES = 20;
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

  /**
   * Replaces a file's text in one step, in its own encoding and line ends, if it still holds what
   * was loaded.
   */
  public static void replace(Source loaded, String text) throws Declined {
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
            if (moves == MAX_MOVES) {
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
    String old = Characters.text(file);
    if (!withLf(old).equals(withLf(loaded.text()))) {
      throw changed(loaded);
    }
    String now = withLineEndsOf(old, withLf(text));
    for (Charset charset :
        List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE)) {
      for (String mark : List.of("", "\uFEFF")) {
        if (Arrays.equals(file, (mark + old).getBytes(charset))) {
          return charset.newEncoder().encode(CharBuffer.wrap(mark + now));
        }
      }
    }
    throw new Declined(loaded.name() + " is not in UTF-8, so nothing was written.");
  }

  /** Returns text as a page's editor holds it. */
  public static String withLf(String text) {
    return text.replace("\r\n", "\n").replace('\r', '\n');
  }

  /** A line that the old text has too ends as it did there, and a new one as the line before it. */
  private static String withLineEndsOf(String old, String text) {
    Map<String, Deque<String>> ends = new HashMap<>();
    String end = null;
    for (Matcher line = LINE.matcher(old); line.find(); ) {
      ends.computeIfAbsent(line.group(1), unused -> new ArrayDeque<>()).add(line.group(2));
      end = end != null ? end : line.group(2);
    }
    StringBuilder result = new StringBuilder();
    String[] lines = text.split("\n", -1);
    for (int i = 0; i < lines.length - 1; i++) {
      end =
          Objects.requireNonNullElse(
              ends.getOrDefault(lines[i], new ArrayDeque<>()).poll(), end != null ? end : "\n");
      result.append(lines[i]).append(end);
    }
    return result.append(lines[lines.length - 1]).toString();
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
