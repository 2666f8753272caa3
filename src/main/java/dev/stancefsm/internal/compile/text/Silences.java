package dev.stancefsm.internal.compile.text;

import dev.stancefsm.problem.Code;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The comments that silence warnings. {@code # stance-ignore: code, code} covers its own line or,
 * if it stands alone, the next line that is not a comment. {@code # stance-ignore-file: code}
 * covers the file, and in a variant its bases too. In JSON they start with {@code //}.
 */
final class Silences {
  private static final String MARK = "stance-ignore";
  private static final int WHOLE_FILE = 0;

  private final IdentityHashMap<Source, Set<String>> bySource = new IdentityHashMap<>();

  private List<Source> lineage = List.of();

  void within(List<Source> sources) {
    lineage = sources;
  }

  /** Returns whether a comment silences a place, or a use that the place is copied for. */
  boolean cover(Code code, Position at) {
    for (Source variant : lineage) {
      if (bySource.computeIfAbsent(variant, Silences::read).contains(key(WHOLE_FILE, code.id()))
          && at.source().isBaseOf(variant)) {
        return true;
      }
    }
    for (Use use = at.use(); use != null; use = use.link().use()) {
      if (coverLine(code, use.link()) || coverLine(code, use.state().position())) {
        return true;
      }
    }
    return coverLine(code, at);
  }

  private boolean coverLine(Code code, Position at) {
    Set<String> silenced = bySource.computeIfAbsent(at.source(), Silences::read);
    return silenced.contains(key(WHOLE_FILE, code.id()))
        || silenced.contains(key(at.line(), code.id()));
  }

  private static String key(int line, String code) {
    return line + " " + code;
  }

  private static Set<String> read(Source source) {
    Set<String> silenced = new HashSet<>();
    if (!source.text().contains(MARK)) {
      return silenced;
    }
    Pattern comment = Pattern.compile("(?:#|//)\\s*" + MARK + "(-file)?:?([\\w\\s,-]*)");
    List<String> waiting = new ArrayList<>();
    for (int line = 1; line <= source.lineCount(); line++) {
      String text = source.line(line).trim();
      Matcher match = comment.matcher(text);
      if (match.find()) {
        for (String code : match.group(2).split("[\\s,]+", -1)) {
          if (match.group(1) == null) {
            waiting.add(code);
          } else {
            silenced.add(key(WHOLE_FILE, code));
          }
        }
      }
      if (!text.isEmpty() && !text.startsWith("#") && !text.startsWith("//")) {
        for (String code : waiting) {
          silenced.add(key(line, code));
        }
        waiting.clear();
      }
    }
    return silenced;
  }
}
