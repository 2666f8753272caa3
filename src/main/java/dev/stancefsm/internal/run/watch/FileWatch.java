package dev.stancefsm.internal.run.watch;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Opens files, and remembers each as it then was. It looks by name and by polling, which sees a
 * save by renaming as well as one in place, and is as quick on macOS and network drives as
 * elsewhere.
 */
public final class FileWatch implements FileOpener {
  private static final long POLL_MILLIS = 50;

  /**
   * An editor may save in several writes, so a change counts once it has rested this many polls.
   */
  private static final int POLLS_AT_REST = 4;

  /** Smaller files are compared by content, since some file systems keep time only in seconds. */
  private static final int COMPARED_BYTES = 256 << 10;

  private final Disk disk;
  private final Map<String, Object> seen = new LinkedHashMap<>();

  public FileWatch(Disk disk) {
    this.disk = disk;
  }

  /** Also watches a file that is never opened, or which files a folder holds. */
  public void include(String name) {
    seen.putIfAbsent(name, stamp(name));
  }

  @Override
  public InputStream open(String name) throws IOException {
    include(name);
    return disk.open(name);
  }

  /** Returns whether anything differs from when it was first opened. */
  public boolean hasChanged() {
    return !stamps().equals(seen);
  }

  /** Waits until something has changed and come to rest, and then forgets every file. */
  public void awaitChange() throws InterruptedException {
    Map<String, Object> before = seen;
    for (int rested = 0; rested < POLLS_AT_REST; ) {
      Thread.sleep(POLL_MILLIS);
      Map<String, Object> now = stamps();
      rested = now.equals(before) && !now.equals(seen) ? rested + 1 : 0;
      before = now;
    }
    seen.clear();
  }

  private Map<String, Object> stamps() {
    Map<String, Object> stamps = new HashMap<>();
    for (String name : seen.keySet()) {
      stamps.put(name, stamp(name));
    }
    return stamps;
  }

  private Object stamp(String name) {
    try {
      Path path = disk.system().getPath(name);
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (file.isDirectory()) {
        return Disk.list(path);
      }
      boolean small = file.isRegularFile() && file.size() <= COMPARED_BYTES;
      return List.of(
          file.size(),
          file.lastModifiedTime(),
          small ? ByteBuffer.wrap(Files.readAllBytes(path)) : "");
    } catch (IOException | InvalidPathException missing) {
      return "missing";
    }
  }
}
