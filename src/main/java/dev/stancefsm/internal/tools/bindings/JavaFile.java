package dev.stancefsm.internal.tools.bindings;

import dev.stancefsm.internal.compile.value.ValueType;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;

/** The text of one generated file. It is all ASCII, so any compiler's encoding reads it alike. */
final class JavaFile {
  private static final int COMMENT_WIDTH = 90;

  private final String type;
  private final String packageName;
  private final Set<String> imports = new TreeSet<>();
  private final StringBuilder body = new StringBuilder();
  private String margin = "";

  JavaFile(String packageName, String type) {
    this.packageName = packageName;
    this.type = type;
  }

  /**
   * Returns the first line of a generated file. It names the file, so a copy that someone has made
   * their own does not pass for generated.
   */
  static String mark(String fileName) {
    return ascii("// " + fileName + " is written by 'stance generate', which will undo any edit.");
  }

  String type() {
    return type;
  }

  String fileName() {
    return type + ".java";
  }

  /** Imports a class, and returns its simple name. */
  String use(String qualified) {
    imports.add(qualified);
    return qualified.substring(qualified.lastIndexOf('.') + 1);
  }

  JavaFile line(String code) {
    body.append(margin).append(code).append('\n');
    return this;
  }

  /** Parts what follows from what came before, unless it is the first in its block. */
  JavaFile gap() {
    if (body.length() > 1 && body.charAt(body.length() - 2) != '{') {
      body.append('\n');
    }
    return this;
  }

  JavaFile open(String heading) {
    line(heading + " {");
    margin += "  ";
    return this;
  }

  JavaFile close() {
    return close("}");
  }

  JavaFile close(String ending) {
    margin = margin.substring(2);
    return line(ending);
  }

  /** Begins a member with a comment, in which no text can be taken for code, a tag or markup. */
  JavaFile comment(String text) {
    String safe =
        text.replaceAll("[\\s\\p{Cc}\\p{Cf}\\p{Z}]+", " ")
            .trim()
            .replace("&", "&amp;")
            .replace("<", "&lt;")
            .replace(">", "&gt;")
            .replace("@", "&#64;")
            .replace("\\", "&#92;")
            .replace("*/", "*&#47;");
    gap();
    if (safe.length() <= COMMENT_WIDTH) {
      return line("/** " + safe + " */");
    }
    line("/**");
    StringBuilder row = new StringBuilder(" *");
    for (String word : safe.split(" ", -1)) {
      if (row.length() > 2 && row.length() + word.length() > COMMENT_WIDTH) {
        line(row.toString());
        row.setLength(2);
      }
      row.append(' ').append(word);
    }
    return line(row.toString()).line(" */");
  }

  String text() {
    StringBuilder head = new StringBuilder("package " + packageName + ";\n\n");
    imports.forEach(each -> head.append("import ").append(each).append(";\n"));
    return mark(fileName()) + "\n" + ascii(head + (imports.isEmpty() ? "" : "\n") + body);
  }

  static String literal(String text) {
    StringBuilder quoted = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ') {
        // The compiler would take a Unicode escape of a line break for a real one.
        quoted.append(String.format(Locale.ROOT, "\\%03o", (int) c));
      } else {
        quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return quoted.append('"').toString();
  }

  static String typeOf(ValueType type) {
    return switch (type) {
      case BOOLEAN -> "boolean";
      case NUMBER -> "double";
      case TEXT -> "String";
    };
  }

  private static String ascii(String text) {
    StringBuilder escaped = new StringBuilder();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c > '~') {
        escaped.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        escaped.append(c);
      }
    }
    return escaped.toString();
  }
}
