package dev.stancefsm.internal.tools.lsp;

import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Encoding;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Source;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.eclipse.lsp4j.Location;
import org.jspecify.annotations.Nullable;

/** The files that an editor sees: unsaved text where a file is open, and otherwise the disk's. */
final class Workspace {
  /** Folders of other tools' output, whose copies of a definition must not be renamed with it. */
  private static final Set<String> SKIPPED = Set.of("node_modules", "target", "build");

  private static final int DEEPEST_FOLDER = 20;
  private static final Pattern NAMES_FILES = Pattern.compile("(?i)extends|machine");

  /** An open file. Its bytes start with a byte order mark, so that no encoding is guessed. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Open(String uri, String name, @Nullable Integer version, Source source, byte[] bytes) {}

  /** A closed file's text if it may name other files, or else empty text. */
  private record Listed(long modified, long size, String text) {}

  final Set<String> roots = new LinkedHashSet<>();
  private final Map<String, Open> open = new LinkedHashMap<>();
  private final Map<String, Survey> surveys = new HashMap<>();
  private Map<String, Listed> listed = Map.of();
  private List<String> manifests = List.of();

  /** Returns the path of a file's URI, and any other URI as it is. */
  static String nameOf(String uri) {
    try {
      return uri.startsWith("file:")
          ? Path.of(
                  URI.create(
                      uri.replace(" ", "%20").replaceFirst("^file://(localhost)?/", "file:/")))
              .normalize()
              .toString()
          : uri;
    } catch (IllegalArgumentException notAPath) {
      return uri;
    }
  }

  /** Returns text that is equal for all the names of a file, even before it is first saved. */
  static String identity(String name) {
    File file = new File(name);
    return file.exists() || !file.isAbsolute() || file.getParent() == null
        ? Disk.DEFAULT.identity(name)
        : new File(identity(file.getParent()), file.getName()).getPath();
  }

  static String fileOf(String uri) {
    return identity(nameOf(uri));
  }

  String uriOf(String file) {
    Open document = open.get(file);
    return document != null ? document.uri() : new File(file).toPath().toUri().toString();
  }

  Location locate(Stretch stretch) {
    return new Location(uriOf(stretch.file()), stretch.range());
  }

  Set<String> openFiles() {
    return open.keySet();
  }

  @Nullable Open opened(String file) {
    return open.get(file);
  }

  void edit(String uri, @Nullable Integer version, String text) {
    byte[] bytes = ('\uFEFF' + text).getBytes(StandardCharsets.UTF_8);
    open.put(
        fileOf(uri), new Open(uri, nameOf(uri), version, new Source(nameOf(uri), text), bytes));
  }

  void close(String file) {
    open.remove(file);
    surveys.remove(file);
  }

  /** Returns a workspace in which some files have other text. */
  Workspace with(Map<String, String> texts) {
    Workspace changed = new Workspace();
    changed.open.putAll(open);
    changed.listed = listed;
    changed.manifests = manifests;
    texts.forEach((file, text) -> changed.edit(uriOf(file), null, text));
    return changed;
  }

  /**
   * Returns a file's content, or null if it cannot be read. One that is too large is cut just past
   * the limit.
   */
  byte @Nullable [] bytes(String file) {
    Open document = open.get(file);
    if (document != null || !new File(file).isFile()) {
      return document == null ? null : document.bytes();
    }
    try (InputStream in = Disk.DEFAULT.open(file)) {
      return in.readNBytes(Limits.FILE_BYTES + 1);
    } catch (IOException unreadable) {
      return null;
    }
  }

  Source source(String file) {
    Open document = open.get(file);
    if (document != null) {
      return document.source();
    }
    byte[] bytes = bytes(file);
    return new Source(file, bytes == null ? "" : Encoding.of(bytes).decode(bytes));
  }

  /**
   * Returns what is known of a file, which is worked out again once anything that it read has
   * changed.
   */
  Survey survey(String file) {
    Survey last = surveys.get(file);
    Survey survey = last != null && last.isCurrent() ? last : new Survey(file, this, last);
    surveys.put(file, survey);
    return survey;
  }

  /** Looks again at which files there are: in the roots, and beside each open file. */
  void scan() {
    Map<String, Listed> found = new TreeMap<>();
    Set<String> visited = new HashSet<>();
    roots.forEach(root -> scan(new File(root), DEEPEST_FOLDER, visited, found));
    for (String file : open.keySet()) {
      found.putIfAbsent(file, new Listed(0, 0, ""));
      if (new File(file).isAbsolute()) {
        scan(new File(file).getParentFile(), 0, visited, found);
      }
    }
    listed = found;
    manifests =
        found.keySet().stream()
            .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".manifest.json"))
            .toList();
  }

  private void scan(
      @Nullable File folder, int depth, Set<String> visited, Map<String, Listed> found) {
    File[] entries =
        folder != null && visited.add(identity(folder.getPath())) ? folder.listFiles() : null;
    for (File entry : entries == null ? new File[0] : entries) {
      if (entry.getName().startsWith(".") || SKIPPED.contains(entry.getName())) {
        continue;
      }
      if (Disk.hasExtension(entry.getName()) && entry.isFile()) {
        String file = identity(entry.getPath());
        Listed known = listed.get(file);
        if (known == null
            || known.modified() != entry.lastModified()
            || known.size() != entry.length()) {
          String text = source(file).text();
          known =
              new Listed(
                  open.containsKey(file) ? 0 : entry.lastModified(),
                  entry.length(),
                  NAMES_FILES.matcher(text).find() ? text : "");
        }
        found.put(file, known);
      } else if (depth > 0 && entry.isDirectory()) {
        scan(entry, depth - 1, visited, found);
      }
    }
  }

  Set<String> files() {
    return listed.keySet();
  }

  /**
   * Returns some files with all that may be built on them. It goes by the names in the text, so
   * that a user is found even while it, or a file between the two, cannot be read.
   */
  Set<String> withUsers(Collection<String> bases) {
    Set<String> found = new LinkedHashSet<>(bases);
    Deque<String> waiting = new ArrayDeque<>(bases);
    while (!waiting.isEmpty()) {
      String name = new File(waiting.remove()).getName();
      for (String file : files()) {
        String text =
            open.containsKey(file)
                ? source(file).text()
                : Objects.requireNonNull(listed.get(file)).text();
        if (text.contains(name) && found.add(file)) {
          waiting.add(file);
        }
      }
    }
    return found;
  }

  /** Returns the surveys of the other files that are built on one. */
  List<Survey> usersOf(String file) {
    return withUsers(List.of(file)).stream()
        .filter(user -> !user.equals(file))
        .map(this::survey)
        .filter(user -> user.filesRead().contains(file))
        .toList();
  }

  /** Returns the manifests that share the most folders with a file. */
  List<String> manifestsFor(String file) {
    for (File folder = new File(file).getParentFile();
        folder != null;
        folder = folder.getParentFile()) {
      String path = folder.getPath();
      List<String> beside =
          manifests.stream().filter(name -> path.equals(new File(name).getParent())).toList();
      List<String> below =
          manifests.stream().filter(name -> name.startsWith(path + File.separator)).toList();
      if (!below.isEmpty()) {
        return beside.isEmpty() ? below : beside;
      }
    }
    return manifests;
  }
}
