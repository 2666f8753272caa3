package dev.stancefsm.internal.run.reload;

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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Opens files, and remembers each as it then was. It looks by name and by polling, which sees a
 * save by renaming as well as one in place, and is as quick on macOS and network drives as
 * elsewhere.
 */
public final class FileWatch implements FileOpener {
  /** How often {@link #poll} or {@link #changes} is meant to be called. */
  public static final long POLL_MILLIS = 50;

  /**
   * An editor may save in several writes, so a change counts once it has rested this many polls.
   */
  private static final int POLLS_AT_REST = 4;

  /** Smaller files are compared by content, since some file systems keep time only in seconds. */
  private static final int COMPARED_BYTES = 256 << 10;

  private final Disk disk;
  private final Map<String, Object> seen = new LinkedHashMap<>();

  private final Set<String> opened = new HashSet<>();

  private Map<String, Object> lastPolled = Map.of();
  private int pollsAtRest;

  public FileWatch(Disk disk) {
    this.disk = disk;
  }

  /** Also watches a file that is never opened, or which files a folder holds. */
  public void include(String name) {
    seen.computeIfAbsent(name, this::stamp);
  }

  @Override
  public InputStream open(String name) throws IOException {
    include(name);
    opened.add(name);
    return disk.open(name);
  }

  @Override
  public String locate(String file, String reference) {
    return disk.locate(file, reference);
  }

  @Override
  public String identity(String name) {
    return disk.identity(name);
  }

  /** Returns the names that were asked for since the last call, whether or not they were found. */
  public Set<String> takeOpened() {
    Set<String> taken = Set.copyOf(opened);
    opened.clear();
    return taken;
  }

  /** Returns whether anything differs from when it was first opened, or last came to rest. */
  public boolean hasChanged() {
    return !stamps().equals(seen);
  }

  /** Returns whether something has changed and come to rest, and if so forgets every file. */
  public boolean poll() {
    boolean changed = !changes().isEmpty();
    if (changed) {
      seen.clear();
    }
    return changed;
  }

  /** Polls, and returns the names that have changed and come to rest. They stay watched. */
  public Set<String> changes() {
    Map<String, Object> now = stamps();
    pollsAtRest = now.equals(lastPolled) && !now.equals(seen) ? pollsAtRest + 1 : 0;
    lastPolled = now;
    if (pollsAtRest < POLLS_AT_REST) {
      return Set.of();
    }
    pollsAtRest = 0;
    lastPolled = Map.of();
    now.entrySet().removeAll(seen.entrySet());
    seen.putAll(now);
    return now.keySet();
  }

  /** Polls until something has changed. */
  public void awaitChange() throws InterruptedException {
    do {
      Thread.sleep(POLL_MILLIS);
    } while (!poll());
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
