package dev.stancefsm.cli.lsp;

import dev.stancefsm.internal.compile.load.Characters;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.ParseTree;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.lsp4j.Location;
import org.jspecify.annotations.Nullable;

/** The files that an editor sees: unsaved text where a file is open, and otherwise the disk's. */
final class Workspace {
  /** Folders of other tools' output, whose copies of a definition must not be renamed with it. */
  private static final Set<String> SKIPPED = Set.of("node_modules", "target", "build");

  /** How many bytes of other files may be compiled while the editor waits: about 1,000 lines. */
  static final int AT_ONCE = 32_000;

  /** An analysis holds a whole machine, so few closed files keep theirs. */
  private static final int CLOSED_ANALYSES = 16;

  private static final int DEEPEST_FOLDER = 20;
  private static final Pattern NAMES_FILES = Pattern.compile("(?i)extends|machine|table|variants");

  /** An open file. Its bytes start with a byte order mark, so that no encoding is guessed. */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Open(
      String uri, @Nullable Integer version, Source source, byte[] bytes, Set<String> links) {}

  /** A file with its name as the editor would spell it, which may lead through symbolic links. */
  private record Listed(String name, long modified, long size, Set<String> links) {}

  private record Look(long checksum, boolean isOurs) {}

  final Set<String> roots = new LinkedHashSet<>();
  private final Map<String, Look> looks = new HashMap<>();
  private final Map<String, Open> open = new LinkedHashMap<>();
  private final Map<String, AnalysedFile> analyses = new LinkedHashMap<>(16, 0.75f, true);
  private Map<String, Listed> listed = Map.of();
  private List<String> manifests = List.of();

  /**
   * Returns the path of a file's URI, and any other as it is. Editors differ in what they escape.
   */
  static String nameOf(String uri) {
    String path =
        uri.replaceFirst("^file:(//(localhost)?(?=/))?", "")
            .replaceAll("%(?!\\p{XDigit}{2})", "%25")
            .replace("+", "%2B");
    try {
      return uri.startsWith("file:")
          ? new File(URLDecoder.decode(path, StandardCharsets.UTF_8))
              .toPath()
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

  static boolean isData(String name) {
    return Disk.hasExtension(name)
        || Sheet.hasExtension(name)
        || name.toLowerCase(Locale.ROOT).endsWith(".jsonc");
  }

  /**
   * Returns the files that one may be built on. It goes by a tree, so that a user is found even
   * while it, or a file between the two, cannot be read.
   */
  private static Set<String> links(Source source) {
    return Sheet.hasExtension(source.name()) || !NAMES_FILES.matcher(source.text()).find()
        ? Set.of()
        : KeyOrValue.all(new ParseTree(source).root, Shape.TEXT).stream()
            .filter(Workspace::mayLink)
            .map(spot -> identity(Disk.DEFAULT.locate(source.name(), spot.scalar().text())))
            .collect(Collectors.toSet());
  }

  private static boolean mayLink(KeyOrValue spot) {
    String key = spot.trail() == null ? "" : spot.trail().entry().keyword();
    String text = spot.scalar().text();
    return NAMES_FILES.matcher(key).matches()
        ? text.contains(".")
        : isData(text) && !key.equals("$schema");
  }

  Set<String> linksOf(String file) {
    Open document = open.get(file);
    Listed known = listed.get(file);
    return document != null
        ? document.links()
        : known != null ? known.links() : links(source(file));
  }

  private String spelling(String file) {
    Listed known = listed.get(file);
    return known == null ? file : known.name();
  }

  static String fileOf(String uri) {
    return identity(nameOf(uri));
  }

  String uriOf(String file) {
    Open document = open.get(file);
    return document != null ? document.uri() : new File(spelling(file)).toPath().toUri().toString();
  }

  Location locate(FileRange part) {
    return new Location(uriOf(part.file()), part.range());
  }

  Set<String> openFiles() {
    return open.keySet();
  }

  @Nullable Open opened(String file) {
    return open.get(file);
  }

  void edit(String uri, @Nullable Integer version, String text) {
    byte[] bytes = ('\uFEFF' + text).getBytes(StandardCharsets.UTF_8);
    Source source = new Source(nameOf(uri), text);
    open.put(fileOf(uri), new Open(uri, version, source, bytes, links(source)));
  }

  void close(String file) {
    open.remove(file);
    analyses.remove(file);
  }

  /** Returns a workspace in which some files have other text. */
  Workspace with(Map<String, String> texts) {
    Workspace changed = new Workspace();
    changed.roots.addAll(roots);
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
    return new Source(file, bytes == null ? "" : Characters.text(bytes));
  }

  /**
   * Returns what is known of a file, which is worked out again once anything that it read has
   * changed.
   */
  AnalysedFile analyse(String file) {
    AnalysedFile last = analyses.get(file);
    AnalysedFile analysed =
        last != null && last.isCurrent() ? last : new AnalysedFile(file, this, last);
    analyses.put(file, analysed);
    List<String> closed = analyses.keySet().stream().filter(each -> !isShown(each)).toList();
    if (closed.size() > CLOSED_ANALYSES) {
      analyses.remove(closed.get(0));
    }
    return analysed;
  }

  /** Returns whether a base is Stance's by its own keys, which each of its variants asks. */
  boolean looksOurs(String base, byte[] bytes) {
    Look look = looks.get(base);
    long checksum = FileStamps.checksum(bytes);
    if (look == null || look.checksum() != checksum) {
      look =
          new Look(checksum, FileKind.of(new ParseTree(source(base)), false) != FileKind.FOREIGN);
      looks.put(base, look);
    }
    return look.isOurs();
  }

  /** Text that is only being tried out has no version. */
  private boolean isShown(String file) {
    Open document = open.get(file);
    return document != null && document.version() != null;
  }

  /** Looks again at which files there are: in the roots, and beside each open file. */
  void scan() {
    Map<String, Listed> found = new TreeMap<>();
    Set<String> visited = new HashSet<>();
    roots.forEach(root -> scan(new File(root), DEEPEST_FOLDER, visited, found));
    open.forEach(
        (file, document) -> {
          File name = new File(document.source().name());
          if (name.isAbsolute()) {
            scan(name.getParentFile(), 0, visited, found);
          }
          found.putIfAbsent(file, new Listed(document.source().name(), 0, 0, Set.of()));
        });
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
      if (Workspace.isData(entry.getName()) && entry.isFile()) {
        String file = identity(entry.getPath());
        Listed known = listed.get(file);
        long modified = open.containsKey(file) ? 0 : entry.lastModified();
        boolean same =
            known != null && known.modified() == modified && known.size() == entry.length();
        Set<String> links = known != null && same ? known.links() : links(source(file));
        found.putIfAbsent(file, new Listed(entry.getPath(), modified, entry.length(), links));
      } else if (depth > 0 && entry.isDirectory()) {
        scan(entry, depth - 1, visited, found);
      }
    }
  }

  Set<String> files() {
    return listed.keySet();
  }

  /** Returns some files, and then all that may be built on them. */
  Set<String> withDependents(Collection<String> bases) {
    Set<String> found = new LinkedHashSet<>(bases);
    for (int before = 0; before < found.size(); ) {
      before = found.size();
      files().stream()
          .filter(file -> !Collections.disjoint(found, linksOf(file)))
          .forEach(found::add);
    }
    return found;
  }

  /**
   * Analyses the other files that are built on one, as they are asked for and the open ones first.
   */
  Stream<AnalysedFile> dependents(String file) {
    List<String> users = new ArrayList<>(withDependents(List.of(file)));
    users.remove(file);
    users.sort(Comparator.comparing(user -> !open.containsKey(user)));
    return users.stream().map(this::analyse).filter(user -> user.filesRead().contains(file));
  }

  /** Returns as many of those as can be analysed while the editor waits. */
  List<AnalysedFile> dependentsWithinBudget(String file) {
    List<AnalysedFile> users = new ArrayList<>();
    int weight = 0;
    for (Iterator<AnalysedFile> all = dependents(file).iterator();
        weight < AT_ONCE && all.hasNext(); ) {
      users.add(all.next());
      weight += users.get(users.size() - 1).weight;
    }
    return users;
  }

  /** Returns the manifests of a file's own root that share the most folders with it. */
  List<String> manifestsFor(String file) {
    String name = spelling(file);
    List<String> own = manifests.stream().filter(each -> isIn(name, rootOf(each))).toList();
    for (File folder = new File(name).getParentFile();
        folder != null;
        folder = folder.getParentFile()) {
      String path = folder.getPath();
      List<String> beside =
          own.stream().filter(each -> path.equals(new File(spelling(each)).getParent())).toList();
      List<String> below = own.stream().filter(each -> isIn(spelling(each), path)).toList();
      if (!below.isEmpty()) {
        return beside.isEmpty() ? below : beside;
      }
    }
    // Text that has no file yet belongs to the only game, if there is just one.
    return !new File(name).isAbsolute() && roots.size() < 2 ? manifests : List.of();
  }

  /** Returns the innermost root that holds a file, or else the file's folder. */
  private String rootOf(String file) {
    String name = spelling(file);
    return roots.stream()
        .filter(root -> isIn(name, root))
        .max(Comparator.comparingInt(String::length))
        .orElse(String.valueOf(new File(name).getParent()));
  }

  private static boolean isIn(String name, String folder) {
    return name.startsWith(folder.endsWith(File.separator) ? folder : folder + File.separator);
  }
}
