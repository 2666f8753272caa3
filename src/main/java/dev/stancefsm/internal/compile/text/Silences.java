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

  boolean cover(Code code, Position at) {
    for (Source variant : lineage.subList(0, Math.max(0, lineage.indexOf(at.source())))) {
      if (bySource.computeIfAbsent(variant, Silences::read).contains(key(WHOLE_FILE, code.id()))) {
        return true;
      }
    }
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
