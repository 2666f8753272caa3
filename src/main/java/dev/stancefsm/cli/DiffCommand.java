package dev.stancefsm.cli;

import dev.stancefsm.cli.diff.Equivalence;
import dev.stancefsm.cli.diff.SideBySide;
import dev.stancefsm.cli.diff.TreeDiff;
import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Disk;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.play.trace.Style;
import dev.stancefsm.internal.tools.checkup.CheckRun;
import dev.stancefsm.internal.tools.prove.Prover;
import dev.stancefsm.internal.tools.prove.search.Undecided;
import dev.stancefsm.problem.Problem;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code stance diff}. */
@Command(
    name = "diff",
    description = "Show what a change changed, with a play in which it matters.")
final class DiffCommand extends Subcommand {
  @Parameters(index = "0", paramLabel = "OLD", description = "A definition, or a folder of them.")
  Path old = Path.of("");

  @Parameters(index = "1", paramLabel = "NEW", description = "The same after the change.")
  Path edited = Path.of("");

  @Option(
      names = "--rest",
      paramLabel = "DIR",
      description =
          "The folder with the files that did not change, if OLD and NEW hold only those that did.")
  @Nullable Path rest;

  @Mixin EffortOption effort = new EffortOption();

  /** The files of one side. Any that it lacks is looked for in another folder. */
  private static final class Side implements FileOpener {
    private final Path root;
    private final @Nullable Path others;
    final Set<String> borrowed = new TreeSet<>();
    boolean readItsOwn;

    Side(Path root, @Nullable Path others) {
      this.root = root.toAbsolutePath().normalize();
      this.others = others;
    }

    @Override
    public InputStream open(String name) throws IOException {
      Path file = Path.of(name).toAbsolutePath().normalize();
      Path other =
          others == null || Files.exists(file)
              ? null
              : others.resolve(root.relativize(file)).normalize();
      if (other != null && Files.exists(other)) {
        borrowed.add(other.toString());
        return Disk.DEFAULT.open(other.toString());
      }
      readItsOwn = true;
      return Disk.DEFAULT.open(name);
    }

    @Override
    public String locate(String from, String reference) {
      return Disk.DEFAULT.locate(from, reference);
    }
  }

  @Override
  int run(Terminal terminal) {
    if (Files.isDirectory(old) != Files.isDirectory(edited)
        && Files.exists(old)
        && Files.exists(edited)) {
      throw misuse("Give two files or two folders.");
    } else if (!Files.isDirectory(old) || !Files.isDirectory(edited)) {
      Side before =
          new Side(old.resolveSibling(""), rest != null ? rest : edited.resolveSibling(""));
      boolean alike =
          compare(
              edited.toString(),
              old,
              before,
              edited,
              new Side(edited.resolveSibling(""), rest),
              terminal);
      if (rest == null && !before.borrowed.isEmpty()) {
        terminal.warn(
            "OLD has no bases beside it, so it was given " + Words.list(before.borrowed) + ".");
      }
      return alike ? Main.FINE : Main.FAILED;
    }
    try {
      return compareFolders(terminal) ? Main.FINE : Main.FAILED;
    } catch (IOException unreadable) {
      return terminal.fail("error: cannot list the files: " + unreadable.getMessage());
    }
  }

  private boolean compareFolders(Terminal terminal) throws IOException {
    Set<String> names = new TreeSet<>();
    for (Path folder : rest == null ? List.of(old, edited) : List.of(old, edited, rest)) {
      for (Path file : Disk.list(folder)) {
        Document document =
            Disk.isDefinition(file.toString())
                ? Documents.read(file.toString(), Disk.DEFAULT, new Problems())
                : null;
        if (document != null
            ? CheckRun.isDefinition(document.root(), rest != null)
            : Disk.isDefinition(file.toString()) && !folder.equals(rest)) {
          names.add(folder.relativize(file).toString());
        }
      }
    }
    int differing = 0;
    for (String name : names) {
      boolean was = Files.exists(old.resolve(name));
      if (was != Files.exists(edited.resolve(name))) {
        terminal.print(List.of(terminal.style().bold(name) + (was ? " is gone." : " is new."), ""));
        differing++;
      } else if (!compare(
          name,
          old.resolve(name),
          new Side(old, rest),
          edited.resolve(name),
          new Side(edited, rest),
          terminal)) {
        differing++;
      }
    }
    terminal.print(
        Words.count(names.size(), "definition")
            + ", "
            + (differing == 0 ? "all" : "all but " + differing)
            + " proved to play alike");
    return differing == 0 && (rest != null || !names.isEmpty());
  }

  /** Returns whether two definitions are proved to play alike. */
  private boolean compare(
      String name, Path before, Side olds, Path after, Side news, Terminal terminal) {
    Compilation one = Compiler.compile(before.toString(), olds, Map.of(), null).forChecking();
    Compilation other = Compiler.compile(after.toString(), news, Map.of(), null).forChecking();
    boolean several = Files.isDirectory(old);
    List<Problem> errors =
        List.of(one, other).stream()
            .flatMap(each -> each.problems().stream())
            .filter(Problem::isError)
            .toList();
    if (!olds.readItsOwn && !news.readItsOwn) {
      return true;
    } else if (!errors.isEmpty() || one.tree() == null || other.tree() == null) {
      terminal.report(errors);
      return false;
    }
    Style style = terminal.style();
    List<String> listed =
        new ArrayList<>(TreeDiff.lines(one.tree().root(), other.tree().root(), style));
    boolean onlyRows = listed.isEmpty();
    Model was = one.model();
    Model is = other.model();
    if (was != null && is != null) {
      listed.addAll(TreeDiff.ofVariants(was.variants(), is.variants(), style));
    }
    if (several
        && listed.isEmpty()
        && (was == null || is == null || was.origin().hasTextOf(is.origin()))) {
      return true;
    }
    terminal.print(style.bold(name));
    terminal.print(listed.isEmpty() ? List.of("  Written out, they say the same.") : listed);
    terminal.flush();
    boolean alike =
        (was == null || is == null)
            ? ofBases(was == null && is == null, several || listed.isEmpty(), terminal)
            : playAll(name, was, is, onlyRows && !listed.isEmpty(), terminal);
    terminal.print(several ? List.of("") : List.of());
    return alike;
  }

  private static boolean ofBases(boolean both, boolean settled, Terminal terminal) {
    terminal.print(
        both
            ? "It has no states, so it plays only as a part of the machines that extend it."
            : "Only one of them has states.");
    return both && settled;
  }

  /**
   * Plays the file's own values and then each variant, and says once what several have in common.
   */
  private boolean playAll(String name, Model was, Model is, boolean onlyRows, Terminal terminal) {
    Map<List<String>, List<String>> rowsByResult = new LinkedHashMap<>();
    boolean alike = was.variants().rows().keySet().equals(is.variants().rows().keySet());
    if (!onlyRows) {
      alike &=
          play(
              name,
              was,
              is,
              terminal,
              lines -> rowsByResult.put(lines, new ArrayList<>(List.of("the file's own values"))));
    }
    for (String row : was.variants().rows().keySet()) {
      boolean isSame =
          TreeDiff.cells(was.variants(), row).equals(TreeDiff.cells(is.variants(), row));
      if (is.variants().has(row) && !(onlyRows && isSame)) {
        alike &=
            play(
                name + ", " + row,
                Objects.requireNonNull(Compiler.variant(was, row, null).model()),
                Objects.requireNonNull(Compiler.variant(is, row, null).model()),
                terminal,
                lines -> rowsByResult.computeIfAbsent(lines, unused -> new ArrayList<>()).add(row));
      }
    }
    rowsByResult.forEach(
        (lines, rows) -> {
          terminal.print(
              was.variants().has("")
                  ? List.of(terminal.style().bold("With " + Words.list(rows) + ":"))
                  : List.of());
          terminal.print(lines);
        });
    return alike;
  }

  private boolean play(
      String name, Model was, Model is, Terminal terminal, Consumer<List<String>> result) {
    Style style = terminal.style();
    effort.begin(name);
    try {
      SideBySide difference = Equivalence.difference(was, is, effort.effort(terminal));
      result.accept(
          difference == null
              ? List.of(style.good("They are proved to play alike."))
              : difference.lines(style));
      return difference == null;
    } catch (Undecided undecided) {
      String why =
          style.notable(
              "It cannot tell whether they play alike. "
                  + Prover.reach(undecided, "tells them apart"));
      result.accept(
          undecided.why == Undecided.Cause.EFFORT
              ? List.of(why, "Raise the effort with --effort.")
              : List.of(why));
      return false;
    }
  }
}
