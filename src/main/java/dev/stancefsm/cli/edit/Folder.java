package dev.stancefsm.cli.edit;

import dev.stancefsm.cli.lsp.LanguageService;
import dev.stancefsm.internal.compile.load.Characters;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.KeptFiles;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.AtomicFiles;
import dev.stancefsm.internal.tools.debugger.Declined;
import dev.stancefsm.internal.tools.debugger.DefinitionFile;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The folder that was opened, and the page's unsaved texts. A file goes by its real path, and its
 * text has LF for each line end. Not thread-safe, but for what {@link #opener} returns.
 */
final class Folder {
  /**
   * One of Stance's files.
   *
   * @param name its path from the folder
   * @param stamp changes when it does on the disk
   */
  record Entry(String id, String name, String kind, String stamp, boolean writable) {}

  final Path root;
  final LanguageService language;

  private Map<String, String> drafts = Map.of();
  private Map<String, Entry> entries = Map.of();
  private final Map<String, String> foreign = new HashMap<>();

  /**
   * Those that are Stance's whatever they hold, since they were named or a machine is made from
   * them.
   */
  private final Set<String> named = new LinkedHashSet<>();

  private int savedVersion;
  private int draftVersion;

  Folder(Path root) throws IOException {
    this.root = root.toRealPath();
    this.language = new LanguageService(this.root);
  }

  static String idOf(String name) {
    return Disk.DEFAULT.identity(name);
  }

  /** Goes up at each change on the disk. */
  int savedVersion() {
    return savedVersion;
  }

  /** Goes up at each change of any text. */
  int version() {
    return savedVersion + draftVersion;
  }

  boolean has(String file) {
    return entries.containsKey(file) || drafts.containsKey(file);
  }

  boolean hasDrafts() {
    return !drafts.isEmpty();
  }

  void include(Collection<String> files) {
    if (named.addAll(files) && !entries.keySet().containsAll(files)) {
      scan();
    }
  }

  void scan() {
    Set<String> files = new LinkedHashSet<>(language.scan());
    files.addAll(named);
    Map<String, Entry> found = new HashMap<>();
    for (String file : files) {
      File onDisk = new File(file);
      String stamp = onDisk.lastModified() + " " + onDisk.length();
      Entry known = entries.get(file);
      if (!onDisk.isFile() || (stamp.equals(foreign.get(file)) && !named.contains(file))) {
        continue;
      }
      String kind =
          known != null && known.stamp.equals(stamp)
              ? known.kind
              : language.kindOf(file, known != null || named.contains(file));
      kind = kind == null && named.contains(file) ? "machine" : kind;
      if (kind == null) {
        foreign.put(file, stamp);
      } else if (isInside(Path.of(file)) || named.contains(file)) {
        found.put(file, new Entry(file, nameOf(file), kind, stamp, isInside(Path.of(file))));
      }
    }
    savedVersion += found.equals(entries) ? 0 : 1;
    entries = found;
  }

  List<Entry> entries() {
    return entries.values().stream().sorted(Comparator.comparing(Entry::name)).toList();
  }

  @Nullable Entry named(String name) {
    return entries.values().stream()
        .filter(entry -> entry.name.equals(name))
        .findFirst()
        .orElse(null);
  }

  String nameOf(String file) {
    Path path = Path.of(file);
    return (root.getRoot().equals(path.getRoot()) ? root.relativize(path) : path)
        .toString()
        .replace(File.separatorChar, '/');
  }

  /** Follows links, so that none leads a write out of the folder. */
  boolean isInside(Path file) {
    try {
      Path existing = file;
      while (!Files.exists(existing, LinkOption.NOFOLLOW_LINKS) && existing.getParent() != null) {
        existing = existing.getParent();
      }
      return file.normalize().equals(file) && existing.toRealPath().startsWith(root);
    } catch (IOException dangling) {
      return false;
    }
  }

  /** Refuses a file that is not a definition, a scenario file or a sheet inside the folder. */
  void requireWritable(String file) throws Declined {
    try {
      Path path = Path.of(file);
      boolean isNew =
          !Files.exists(path)
              && (Disk.isDefinition(file) || Disk.isScenarios(file) || Sheet.hasExtension(file));
      if (!path.isAbsolute() || !isInside(path)) {
        throw new Declined(
            path.getFileName()
                + " is outside the folder that was opened, so it cannot be changed here.");
      } else if (!entries.containsKey(file)
          && (!isNew || nameOf(file).matches("(?s)(.*/)?\\..*"))) {
        throw new Declined(nameOf(file) + " is not a definition, a scenario file or a sheet.");
      }
    } catch (InvalidPathException noPath) {
      throw new Declined(Words.quote(file) + " cannot be a file's name.");
    }
  }

  void setDrafts(Map<String, String> texts) {
    draftVersion += texts.equals(drafts) ? 0 : 1;
    drafts = Map.copyOf(texts);
  }

  /**
   * Returns the language service, once it knows the drafts and has one file's text as the page
   * does.
   */
  LanguageService languageFor(String file, String text) {
    Map<String, String> texts = new HashMap<>(drafts);
    texts.put(file, text);
    language.setUnsavedTexts(texts);
    return language;
  }

  /** Returns a file's text as it was last typed. */
  String text(String file) throws Declined {
    String draft = drafts.get(file);
    return draft != null ? draft : saved(file);
  }

  String saved(String file) throws Declined {
    if (!entries.containsKey(file)) {
      throw new Declined(Words.quote(file) + " is not one of this folder's files.");
    }
    try (InputStream in = new LfDisk().open(file)) {
      String text = Characters.text(in.readAllBytes());
      if (text.endsWith("\0") || text.length() > Limits.FILE_BYTES) {
        throw new Declined(
            nameOf(file) + " is too large or not in UTF-8, so it cannot be edited here.");
      }
      return text;
    } catch (IOException unreadable) {
      throw new Declined(nameOf(file) + " cannot be read: " + unreadable.getMessage());
    }
  }

  /** Returns the files as they were last typed, with further texts over them. */
  FileOpener opener(Map<String, String> over) {
    List<Source> texts = new ArrayList<>();
    over.forEach((file, text) -> texts.add(new Source(file, text)));
    drafts.forEach((file, text) -> texts.add(new Source(file, text)));
    return new KeptFiles(texts, new LfDisk());
  }

  /**
   * The disk, with LF for each line end. What is no text stays as it is, for the loader to refuse.
   */
  private static final class LfDisk implements FileOpener {
    @Override
    public InputStream open(String name) throws IOException {
      try (InputStream in = Disk.DEFAULT.open(name)) {
        byte[] bytes = in.readNBytes(Limits.FILE_BYTES + 1);
        String text = Characters.text(bytes);
        return bytes.length > Limits.FILE_BYTES || text.contains("\0")
            ? Disk.DEFAULT.open(name)
            : new KeptFiles(List.of(new Source(name, DefinitionFile.withLf(text)))).open(name);
      }
    }

    @Override
    public String locate(String file, String reference) {
      return Disk.DEFAULT.locate(file, reference);
    }

    @Override
    public String identity(String name) {
      return Disk.DEFAULT.identity(name);
    }
  }

  /**
   * Writes a file, if it still holds what the page began from.
   *
   * @param base null for a file that is to be new
   */
  void save(String file, @Nullable String base, String text) throws Declined {
    requireWritable(file);
    if (base != null) {
      DefinitionFile.replace(new Source(file, base), text);
    } else {
      try {
        Files.createDirectories(Path.of(file).getParent());
        AtomicFiles.write(Map.of(Path.of(file), text), false);
      } catch (FileAlreadyExistsException taken) {
        throw new Declined("There is a file " + nameOf(file) + " already.");
      } catch (IOException failure) {
        throw new Declined(nameOf(file) + " could not be written: " + failure.getMessage());
      }
    }
    named.add(file);
    savedVersion++;
    scan();
  }
}
