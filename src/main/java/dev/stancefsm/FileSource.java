package dev.stancefsm;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;

/** Where definitions are read from, such as the classpath or a game's packed assets. */
@FunctionalInterface
public interface FileSource {
  /**
   * Opens a file, which the caller closes. A name that {@code extends} gives arrives resolved
   * against the name of the file that gave it.
   *
   * @throws IOException if the file is missing or cannot be read
   */
  InputStream open(String name) throws IOException;

  /** Returns the resources of a class loader, by names such as {@code machines/hero.yaml}. */
  static FileSource classpath(ClassLoader loader) {
    return name -> {
      InputStream in = loader.getResourceAsStream(name.startsWith("/") ? name.substring(1) : name);
      if (in == null) {
        throw new NoSuchFileException(name);
      }
      return in;
    };
  }

  /** Returns the resources of the current thread's context class loader. */
  static FileSource classpath() {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return classpath(loader != null ? loader : FileSource.class.getClassLoader());
  }
}
