package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Span;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.problem.Code;
import java.io.ByteArrayOutputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads one file, from its name to its tree. */
public final class TreeReader {
  private final String name;

  /** Where another file names this one, or else this one's start. */
  private final Span mention;

  private final Budget budget;

  /** The file's errors wait here, since none is reported if its format turns out to be newer. */
  private Problems held = new Problems();

  public TreeReader(String name, Span mention, Budget budget) {
    this.name = name;
    this.mention = mention;
    this.budget = budget;
  }

  @Nullable Document from(FileOpener files, Problems problems) {
    try {
      return read(files, problems);
    } catch (Refusal refusal) {
      problems.add(refusal.finding());
      return null;
    }
  }

  /** Reports the errors that still leave a tree, and throws one that does not. */
  public Document read(FileOpener files, Problems problems) throws Refusal {
    Source source = Characters.decode(name, bytes(files));
    budget.spend(mention.start(), source);
    return parse(source, problems);
  }

  /** Reads the text of a sheet, which is no tree. */
  public Source sheet(FileOpener files) throws Refusal {
    boolean isWorkbook =
        name.toLowerCase(Locale.ROOT).matches("(?s).*\\.(xls[xmb]?|ods|numbers|gsheet)");
    byte[] bytes = isWorkbook ? new byte[0] : bytes(files);
    if (isWorkbook || (bytes.length > 3 && bytes[0] == 'P' && bytes[1] == 'K' && bytes[2] == 3)) {
      throw new Refusal(
          Code.UNREADABLE_FILE,
          mention,
          Words.quote(name) + " is a workbook, and Stance reads sheets as CSV",
          Sheet.EXPORT);
    }
    Source source = Characters.decode(name, bytes);
    budget.spend(mention.start(), source);
    return source;
  }

  private Document parse(Source source, Problems problems) throws Refusal {
    String lower = name.toLowerCase(Locale.ROOT);
    boolean json = lower.endsWith(".json") || lower.endsWith(".jsonc");
    Node root = null;
    Refusal stopped = null;
    try {
      root = json ? new JsonTree(source, budget, held).read() : yaml(source);
    } catch (Refusal refusal) {
      stopped = refusal;
    }
    if (root == null) {
      FormatVersion.refuseNewer(source, json);
    } else {
      FormatVersion.refuseNewer(root);
    }
    OtherFormats.refuse(source, held.hasErrors() ? null : root);
    problems.addAll(held);
    if (stopped != null) {
      throw blameLeftovers(stopped);
    }
    if (root instanceof Node.Empty) {
      throw new Refusal(
          Code.MISSING_VALUE,
          source.at(0),
          "this file is empty, or holds only comments",
          "A definition needs 'states'; a scenario file needs 'machine' and 'scenarios'.");
    }
    if (root == null) {
      // The reader gave up after an error that it has reported, and which is kept only once.
      throw new Refusal(held.findings().get(0));
    }
    if (json && KeyOrder.seemsSorted(root)) {
      source.markSorted();
    }
    return new Document(root, List.of(source));
  }

  /** A call that a comma cuts in two can only be kept whole by starting again. */
  private @Nullable Node yaml(Source source) throws Refusal {
    Budget.Spent before = budget.spent();
    try {
      return new YamlTree(source, budget, held, false).read();
    } catch (YamlTree.CutCall cut) {
      budget.rewind(before);
      held = new Problems();
      return new YamlTree(source, budget, held, true).read();
    }
  }

  /** A line that another tool left in the file says more than the syntax error that it causes. */
  private static Refusal blameLeftovers(Refusal error) {
    Source source = error.at().source();
    int last = error.finding().code() == Code.BAD_SYNTAX ? error.at().line() : 0;
    for (int line = 1; line <= last; line++) {
      Span span = new Span(source.at(source.lineStart(line)), source.lineEnd(line));
      if (span.text().startsWith("<<<<<<< ")) {
        return new Refusal(
            Code.BAD_SYNTAX,
            span,
            "this is left over from a merge conflict",
            "Keep one side of the conflict and delete the marker lines.");
      } else if (span.text().startsWith("```")) {
        return new Refusal(
            Code.BAD_SYNTAX,
            span,
            "this is a Markdown code fence, copied along with the text",
            "Delete each line that starts with ```.");
      }
    }
    return error;
  }

  private byte[] bytes(FileOpener files) throws Refusal {
    try (InputStream in = files.open(name)) {
      // A class loader answers null for a missing file.
      if (in == null) {
        throw new FileNotFoundException();
      }
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      byte[] buffer = new byte[8192];
      for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
        if (out.size() + count > Limits.FILE_BYTES) {
          throw new Refusal(
              Code.LIMIT,
              mention,
              Words.quote(name) + " is larger than " + (Limits.FILE_BYTES >> 20) + " MiB",
              "Split it into smaller files.");
        }
        out.write(buffer, 0, count);
      }
      return out.toByteArray();
    } catch (IOException | RuntimeException e) {
      // A game's own source may say that a file is missing in any way, as libGDX does.
      throw unreadable(e);
    }
  }

  private Refusal unreadable(Exception error) {
    String reason;
    if (error instanceof NoSuchFileException || error instanceof FileNotFoundException) {
      reason = "there is no such file";
    } else if (error instanceof AccessDeniedException) {
      reason = "permission is denied";
    } else {
      reason =
          Words.list(List.of(error.getMessage() == null ? error.toString() : error.getMessage()));
    }
    return new Refusal(
        Code.UNREADABLE_FILE,
        mention,
        "cannot read " + Words.quote(name) + ": " + reason,
        mention.start().file().equals(name)
            ? "Check the file's name, its letter case and its folder."
            : "Check the name and its letter case. It is relative to this file's folder."
                + (mention.text().contains(",")
                    ? " Several bases go in brackets: [a.yaml, b.yaml]."
                    : mention.text().contains(".")
                        ? ""
                        : " Give its ending too; only a state can extend a template."));
  }
}
