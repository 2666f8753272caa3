package dev.stancefsm.internal.tools.bindings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.document.AtomicFiles;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The Java files for some machines: one interface, and a class for each machine. */
public final class GeneratedPackage {
  private final String name;
  private final List<JavaFile> files = new ArrayList<>();

  /** Takes machines that agree on their types, by the names that the game loads them by. */
  public GeneratedPackage(String name, String interfaceName, Map<String, Model> machines) {
    this.name = name;
    GameInterface.write(machines, add(interfaceName));
    List<String> stems = new ArrayList<>();
    for (String file : machines.keySet()) {
      stems.add(
          file.substring(file.lastIndexOf('/') + 1).replaceFirst("\\.[^.]*$", "") + " machine");
    }
    Iterator<String> types = JavaNames.TYPE.distinct(stems, interfaceName).iterator();
    machines.forEach((file, machine) -> MachineClass.write(machine, file, add(types.next())));
  }

  private JavaFile add(String type) {
    JavaFile file = new JavaFile(name, type);
    files.add(file);
    return file;
  }

  /**
   * Makes these the only generated files of their package, below a root of sources. One that would
   * not change is not touched, so that a build need not compile it again.
   *
   * @return a line for each file that was written or removed
   * @throws FileAlreadyExistsException before any change, if someone's own file is in the way
   */
  public List<String> writeTo(Path root) throws IOException {
    Path folder = root.resolve(name.replace('.', '/'));
    Map<String, String> texts = new TreeMap<>();
    for (JavaFile file : files) {
      Path path = folder.resolve(file.fileName());
      // The real path has the case that the name has on the disk, which is the one in its mark.
      if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)
          && !(Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS) && Files.size(path) == 0)
          && !isGenerated(path.toRealPath(LinkOption.NOFOLLOW_LINKS))) {
        throw new FileAlreadyExistsException(path.toString());
      }
      texts.put(file.fileName(), file.text());
    }
    Files.createDirectories(folder);
    List<String> changes = new ArrayList<>();
    try (DirectoryStream<Path> present = Files.newDirectoryStream(folder, "*.java")) {
      for (Path path : present) {
        if (!texts.containsKey(path.getFileName().toString()) && isGenerated(path)) {
          Files.delete(path);
          changes.add("removed " + path);
        }
      }
    }
    Collections.sort(changes);
    Map<Path, String> changed = new LinkedHashMap<>();
    for (Map.Entry<String, String> text : texts.entrySet()) {
      Path path = folder.resolve(text.getKey());
      if (!Files.exists(path) || !read(path).equals(text.getValue())) {
        changed.put(path, text.getValue());
        changes.add("wrote " + path);
      }
    }
    AtomicFiles.write(changed, true);
    return changes;
  }

  private static boolean isGenerated(Path file) throws IOException {
    return Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
        && read(file).startsWith(JavaFile.mark(file.getFileName().toString()));
  }

  /** Any bytes are text in this encoding, and generated files are ASCII. */
  private static String read(Path file) throws IOException {
    return new String(Files.readAllBytes(file), ISO_8859_1);
  }
}
