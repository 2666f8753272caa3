package dev.stancefsm.internal.document;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.expand.Table;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.load.Sheet;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.text.Position;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.run.Checksums;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes new values of params into a machine's files. One that a sheet has a cell for goes there.
 * Any other goes in the machine's own file, over a base's or a template's, since others share
 * those.
 */
public final class ParamEdits {
  private ParamEdits() {}

  /**
   * Returns the edited sources, after checking that they mean what was asked.
   *
   * @throws EditRefused if they would not
   */
  public static List<Source> apply(Origin origin, Map<String, String> values, Catalog catalog) {
    Model wanted = Compiler.compile(origin.with(values), catalog).model();
    if (wanted == null) {
      throw new EditRefused(
          "Nothing was written, since the file would not load with these values.");
    }
    List<Source> edited = new ArrayList<>(origin.sources());
    for (ParamDef param : wanted.params()) {
      String value = values.get(param.name());
      if (value != null) {
        Source result = write(compile(edited, origin, catalog), param, value, origin.variant());
        edited.replaceAll(source -> source.name().equals(result.name()) ? result : source);
      }
    }
    Model got = compile(edited, origin, catalog).model();
    if (got == null
        || !wanted.paramValues().equals(got.paramValues())
        || Checksums.ofDefinition(wanted, true) != Checksums.ofDefinition(got, true)) {
      throw EditRefused.tangled();
    }
    return List.copyOf(edited);
  }

  /** Says what {@link #apply} did, and which values of a base no longer count for it. */
  public static String report(
      Model machine, Collection<String> names, List<Source> before, List<Source> after) {
    List<String> files = new ArrayList<>();
    for (int i = 0; i < after.size(); i++) {
      files.addAll(
          after.get(i).text().equals(before.get(i).text())
              ? List.of()
              : List.of(after.get(i).fileName()));
    }
    StringBuilder report =
        new StringBuilder("Wrote " + Words.list(names) + " to " + Words.list(files) + ".");
    for (ParamDef param : machine.params()) {
      Position at = param.written().position();
      boolean isBases =
          machine.origin().sources().indexOf(at.source()) > 0 && !Sheet.hasExtension(at.file());
      if (names.contains(param.name()) && (isBases || at.use() != null)) {
        String base = at.use() == null ? at.source().fileName() : Words.quote(at.use().base());
        report.append(
            " "
                + param.name()
                + " now hides the value in "
                + base
                + ", so a change there will not reach it.");
      }
    }
    return report.toString();
  }

  private static Compilation compile(List<Source> sources, Origin origin, Catalog catalog) {
    return Compiler.compile(new Origin(List.copyOf(sources), Map.of(), origin.variant()), catalog);
  }

  private static Source write(Compilation now, ParamDef param, String value, String variant) {
    String name = param.name().substring(param.name().lastIndexOf('.') + 1);
    StateDef owner = param.owner();
    Source own = Objects.requireNonNull(now.tree()).sources().get(0);
    for (Table table : now.tables()) {
      boolean isVariants = table.owner == null && !variant.isEmpty();
      boolean isRows =
          variant.isEmpty()
              && !owner.isRoot()
              && owner.parent().path().equals(table.owner)
              && isShown(now, param, table);
      Sheet.Row row =
          isVariants ? table.rows().get(variant) : isRows ? table.rows().get(owner.name()) : null;
      Table.Column column = table.columns().get(isVariants ? param.name() : name);
      if (row != null && column != null) {
        String cell =
            SheetEditor.param(table, column, row.text(column.index()), value, param.value());
        Source sheet = table.sheet.source();
        return new Source(
            sheet.name(),
            Splice.apply(
                sheet.text(), List.of(SheetEditor.set(table.sheet, row, column.index(), cell))));
      } else if (isVariants) {
        throw new EditRefused(
            "Nothing was written, since "
                + Words.quote(table.sheet.source().name())
                + " has no column for "
                + Words.quote(param.name())
                + ". Add one.");
      }
    }
    return Editor.apply(
        own, Shape.FILE, List.of(new Edit.Set(KeyPath.of(owner).key("params", name), value)));
  }

  /**
   * Returns whether a cell decides a param, or would if it were filled: no state that is laid over
   * its row hides it.
   */
  private static boolean isShown(Compilation now, ParamDef param, Table table) {
    Model machine = Objects.requireNonNull(now.resolved());
    Position written =
        machine.params().stream()
            .filter(each -> each.name().equals(param.name()))
            .findFirst()
            .orElseThrow()
            .written()
            .position();
    return written.source() == table.sheet.source() || written.use() != null;
  }
}
