package dev.stancefsm.internal.tools.debugger;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.EditRefused;
import dev.stancefsm.internal.document.Editor;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.run.Checksums;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Puts new values of params into a definition's own text, and changes nothing else. A param that
 * comes from a base file or a template is overridden for its state in this file, since others share
 * the base.
 */
final class ParamEdits {
  private ParamEdits() {}

  /**
   * Returns the sources with the first one edited, after checking that they mean what was asked.
   */
  static List<Source> apply(List<Source> sources, Map<String, String> values, Catalog catalog)
      throws Declined {
    List<Source> edited = new ArrayList<>(sources);
    Model wanted = Compiler.compile(new Origin(sources, values), catalog).model();
    if (wanted == null) {
      throw new Declined("Nothing was written, since the file would not load with these values.");
    }
    List<Edit> edits = new ArrayList<>();
    for (ParamDef param : wanted.params()) {
      String value = values.get(param.name());
      if (value != null) {
        String name = param.name().substring(param.name().lastIndexOf('.') + 1);
        edits.add(new Edit.Set(KeyPath.of(param.owner()).key("params", name), value));
      }
    }
    try {
      edited.set(0, Editor.apply(sources.get(0), Shape.FILE, edits));
    } catch (EditRefused refused) {
      throw tangled();
    }
    Model got = Compiler.compile(new Origin(edited, Map.of()), catalog).model();
    if (got == null
        || !values(wanted).equals(values(got))
        || Checksums.ofDefinition(wanted, true) != Checksums.ofDefinition(got, true)) {
      throw tangled();
    }
    return List.copyOf(edited);
  }

  private static List<String> values(Model machine) {
    return machine.params().stream()
        .map((ParamDef param) -> param.name() + " " + param.value())
        .sorted()
        .toList();
  }

  private static Declined tangled() {
    return new Declined(
        "Nothing was written, since the edit would change more than these params. If a value is"
            + " shared through a YAML anchor, change it in an editor.");
  }
}
