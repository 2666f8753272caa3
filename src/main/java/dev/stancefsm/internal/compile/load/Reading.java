package dev.stancefsm.internal.compile.load;

import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Source;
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

/** The reading of one file, from its name to its tree. */
final class Reading {
  private final String name;

  /** Where another file names this one, or else this one's start. */
  private final Position mention;

  private final Budget budget;
  private final Findings findings = new Findings();

  Reading(String name, Position mention, Budget budget) {
    this.name = name;
    this.mention = mention;
    this.budget = budget;
  }

  @Nullable Document from(FileOpener files, Problems problems) {
    try {
      Source source = Characters.decode(name, bytes(files));
      budget.spend(mention, source);
      return parse(source, problems);
    } catch (Refusal refusal) {
      refusal.report(problems);
      return null;
    }
  }

  private @Nullable Document parse(Source source, Problems problems) throws Refusal {
    String lower = name.toLowerCase(Locale.ROOT);
    boolean json = lower.endsWith(".json") || lower.endsWith(".jsonc");
    Node root = null;
    Refusal stopped = null;
    try {
      root =
          json
              ? new JsonTree(source, budget, findings).read()
              : YamlTree.read(source, budget, findings);
    } catch (Refusal refusal) {
      stopped = refusal;
    }
    if (root == null) {
      FormatVersion.refuseNewer(source, json);
    } else {
      FormatVersion.refuseNewer(root);
    }
    findings.report(problems);
    if (stopped != null) {
      throw Leftovers.explain(stopped);
    }
    if (root instanceof Node.Empty) {
      throw new Refusal(
          Code.MISSING_VALUE,
          source.at(0),
          "this file is empty, or holds only comments",
          "A definition needs 'states'; a scenario file needs 'machine' and 'scenarios'.");
    }
    return root == null ? null : new Document(root, List.of(source));
  }

  private byte[] bytes(FileOpener files) throws Refusal {
    try (InputStream in = files.open(name)) {
      // A class loader says so with null.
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
        mention.file().equals(name)
            ? "Check the file's name, its letter case and its folder."
            : "Check the name and its letter case. It is relative to this file's folder.");
  }
}
