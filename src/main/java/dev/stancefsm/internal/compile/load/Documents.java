package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Reads files into trees. Each call returns null only after it has reported an error; it may also
 * report errors and still return a tree, so that later stages can add theirs.
 */
public final class Documents {
  private Documents() {}

  /** Reads one YAML or JSON file. */
  public static @Nullable Document read(String name, FileOpener files, Problems problems) {
    return new TreeReader(name, new Source(name, "").at(0).wordSpan(), new Budget())
        .from(files, problems);
  }

  /** Reads the file that a value in another file names. If it is missing, the error is there. */
  public static @Nullable Document read(
      Node.Scalar reference, FileOpener files, Problems problems) {
    String name = files.locate(reference.position().file(), reference.text());
    checkLetterCase(reference, files, problems);
    return new TreeReader(name, reference.span(), new Budget()).from(files, problems);
  }

  /** Reports a name that finds its file only because this disk ignores letter case. */
  public static void checkLetterCase(Node.Scalar reference, FileOpener files, Problems problems) {
    String file = reference.position().written().file();
    String found = files.identity(files.locate(file, reference.text()));
    String[] written = sibling("", reference.text()).split("/", -1);
    String[] real = found.split("[/\\\\]", -1);
    for (int back = 1; back <= Math.min(written.length, real.length); back++) {
      String part = written[written.length - back];
      String right = real[real.length - back];
      if (part.equalsIgnoreCase(right)
          && !part.equals(right)
          && !part.endsWith(":")
          // On a disk that minds letter case, a symbolic link may differ from its target so.
          && found.equals(
              files.identity(files.locate(file, reference.text().toUpperCase(Locale.ROOT))))) {
        problems.add(
            Code.UNREADABLE_FILE,
            reference.span().written(),
            Words.quote(part)
                + " is "
                + Words.quote(right)
                + " on the disk, so Linux or a jar would not find it",
            "Write the name in the letter case that the disk has.");
        return;
      }
    }
  }

  /**
   * Returns a reference after the folder of the file that mentions it, with its {@code ..} kept.
   */
  static String literalSibling(String file, String reference) {
    String path = reference.trim().replace('\\', '/');
    return isAbsolute(path) ? path : file.substring(0, lastPart(file, file.length())) + path;
  }

  private static boolean isAbsolute(String path) {
    return path.startsWith("/") || path.startsWith(":/", 1);
  }

  /** Returns the name of the file that {@code reference} means when {@code file} mentions it. */
  public static String sibling(String file, String reference) {
    String path = reference.trim().replace('\\', '/');
    if (isAbsolute(path)) {
      return path;
    }
    StringBuilder name = new StringBuilder(file.substring(0, lastPart(file, file.length())));
    for (int from = 0; from < path.length(); ) {
      int slash = path.indexOf('/', from);
      int to = slash < 0 ? path.length() : slash + 1;
      String part = path.substring(from, to);
      if (part.equals("../")) {
        climb(name);
      } else if (!part.equals("./") && !part.equals("/")) {
        name.append(part);
      }
      from = to;
    }
    return name.toString();
  }

  /** Takes the last folder off a name that is empty or ends in a separator. */
  private static void climb(StringBuilder folder) {
    int end = Math.max(0, folder.length() - 1);
    int start = lastPart(folder, end);
    String last = folder.substring(start, end);
    if (last.isEmpty() || last.equals(".") || last.equals("..") || last.endsWith(":")) {
      folder.append("../");
    } else {
      folder.setLength(start);
    }
  }

  private static int lastPart(CharSequence name, int end) {
    int start = end;
    while (start > 0 && name.charAt(start - 1) != '/' && name.charAt(start - 1) != '\\') {
      start--;
    }
    return start;
  }
}
