package dev.stancefsm.internal.document;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;

/** Writes a command's files so that a full disk leaves the old ones, or none. */
public final class AtomicFiles {
  private AtomicFiles() {}

  /** Returns how a file that is to be written names another. */
  public static String reference(Path from, Path to) {
    Path folder = Objects.requireNonNull(from.toAbsolutePath().normalize().getParent());
    Path file = to.toAbsolutePath().normalize();
    Path path = Objects.equals(folder.getRoot(), file.getRoot()) ? folder.relativize(file) : file;
    return path.toString().replace(path.getFileSystem().getSeparator(), "/");
  }

  /**
   * Writes each text beside its file, in UTF-8, and moves them into place once all are whole.
   *
   * @throws FileAlreadyExistsException if one exists and is not to be replaced
   */
  public static void write(Map<Path, String> texts, boolean replace) throws IOException {
    Map<Path, Path> drafts = new LinkedHashMap<>();
    try {
      for (Map.Entry<Path, String> text : texts.entrySet()) {
        Path file = text.getKey();
        boolean exists = Files.exists(file, LinkOption.NOFOLLOW_LINKS);
        if (exists && !replace) {
          throw new FileAlreadyExistsException(file.toString());
        } else if (exists && !(Files.isRegularFile(file) && Files.isWritable(file))) {
          // A pipe or a device is written to, and a read-only file refuses. Neither is replaced.
          Files.writeString(file, text.getValue());
          continue;
        }
        file = exists ? file.toRealPath() : file;
        Path draft = file.resolveSibling(".stance-" + UUID.randomUUID() + ".tmp");
        drafts.put(draft, file);
        Files.writeString(draft, text.getValue(), StandardOpenOption.CREATE_NEW);
        if (exists && Files.getFileAttributeView(file, PosixFileAttributeView.class) != null) {
          Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(file));
        }
      }
      for (Map.Entry<Path, Path> draft : drafts.entrySet()) {
        if (replace) {
          Files.move(draft.getKey(), draft.getValue(), StandardCopyOption.ATOMIC_MOVE);
        } else {
          Files.move(draft.getKey(), draft.getValue());
        }
      }
    } finally {
      for (Path draft : drafts.keySet()) {
        Files.deleteIfExists(draft);
      }
    }
  }
}
