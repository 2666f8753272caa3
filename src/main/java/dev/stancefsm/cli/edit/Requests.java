package dev.stancefsm.cli.edit;

import com.fasterxml.jackson.databind.JsonNode;
import dev.stancefsm.cli.lsp.LanguageService;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.text.Words;
import dev.stancefsm.internal.document.Edit;
import dev.stancefsm.internal.document.EditRefused;
import dev.stancefsm.internal.document.Editor;
import dev.stancefsm.internal.document.KeyPath;
import dev.stancefsm.internal.document.ParamEdits;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.play.scenario.ScenarioFile;
import dev.stancefsm.internal.tools.debugger.Declined;
import dev.stancefsm.internal.tools.debugger.Sandbox;
import dev.stancefsm.internal.tools.debugger.Views;
import dev.stancefsm.problem.Problem;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The page's requests about one machine. An edit writes nothing: it answers with new texts, for the
 * page to hold.
 */
record Requests(Folder folder, OpenMachine machine, JsonNode request) {
  /** The texts that an edit changes, and what to show afterwards. */
  record Edited(
      Map<String, String> texts,
      @Nullable String state,
      @Nullable String transition,
      String report) {}

  /** Stands where the cursor is, in a value that is being typed. */
  private static final String CURSOR = "CURSOR0";

  private String text(String key) {
    return request.path(key).asText();
  }

  private List<Object> address() {
    List<Object> address = new ArrayList<>();
    request
        .path("address")
        .forEach(step -> address.add(step.isInt() ? (Object) step.asInt() : step.asText()));
    return address;
  }

  Object answer(String command) throws Declined {
    PendingEdit draft = new PendingEdit(folder, machine.file);
    StateDef state = draft.state(text("state"));
    boolean editsBase = request.path("there").asBoolean();
    FieldEdits fields = new FieldEdits(draft, state, editsBase);
    StateEdits states = new StateEdits(draft);
    List<Object> address = address();
    String shown = state.path();
    int arrow =
        address.size() > 2
                && address.get(1) instanceof Integer index
                && address.get(0).equals("transitions")
            ? index
            : -1;
    switch (command) {
      case "form" -> {
        TransitionDef chosen =
            state.transitions().stream()
                .filter(each -> Views.key(each).equals(text("transition")))
                .findFirst()
                .orElse(null);
        return chosen == null ? Forms.ofState(draft, state) : Forms.ofTransition(draft, chosen);
      }
      case "complete-field" -> {
        return complete(draft, fields);
      }
      case "write-params" -> {
        return writeParams(draft);
      }
      case "add-rule" -> {
        return addRule(draft);
      }
      case "set" ->
          fields.set(
              address,
              request.path("value").isTextual() && text("value").isBlank()
                  ? null
                  : value(request.path("value")));
      case "declare" -> {
        if (draft.find(Forms.pathOf(state, address)) != null) {
          throw new Declined(
              Words.quote(address.get(address.size() - 1).toString()) + " is there already.");
        }
        fields.set(address, value(request.path("value")));
      }
      case "add" -> fields.add(address, value(request.path("value")));
      case "reorder" -> fields.move(request.path("from").asInt(), request.path("to").asInt());
      case "connect" -> {
        arrow = Node.itemsOf(draft.find(KeyPath.of(state).key("transitions"))).size();
        states.connect(state, draft.state(text("to")));
      }
      case "add-state" ->
          shown = states.add(state, text("name").strip(), request.path("asLayer").asBoolean());
      case "initial" -> shown = states.makeInitial(state);
      case "nest" -> shown = states.nest(state, draft.state(text("to")));
      case "delete" -> shown = states.delete(state, editsBase);
      case "rename-state" -> shown = rename(draft, state);
      default -> throw new Declined("There is no command " + Words.quote(command) + ".");
    }
    int index = arrow;
    String transition =
        draft.state(shown).transitions().stream()
            .filter(each -> index >= 0 && Forms.indexOf(draft, each) == index)
            .map(Views::key)
            .findFirst()
            .orElse(null);
    return new Edited(draft.changed, shown, transition, "");
  }

  private Object value(JsonNode typed) throws Declined {
    if (!typed.isObject()) {
      return Forms.read(typed.asText(), address());
    }
    Map<String, Object> map = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : typed.properties()) {
      if (!entry.getValue().asText().isBlank()) {
        map.put(entry.getKey(), value(entry.getValue()));
      }
    }
    return map;
  }

  private String rename(PendingEdit draft, StateDef state) throws Declined {
    String file = PendingEdit.fileOf(state.position());
    String name = text("name").strip();
    int offset =
        state.position().offset()
            + (folder.text(file).startsWith(state.name(), state.position().offset()) ? 0 : 1);
    for (Map.Entry<String, String> edited :
        folder
            .languageFor(file, folder.text(file))
            .rename(file, offset, name, request.path("keepsOldName").asBoolean())
            .entrySet()) {
      draft.put(edited.getKey(), edited.getValue());
    }
    return state.parent().qualify(name);
  }

  /** Writes what has been typed into a copy of the text, and asks the language server there. */
  private List<LanguageService.Suggestion> complete(PendingEdit draft, FieldEdits fields)
      throws Declined {
    String typed = text("value");
    try {
      if (request.path("isNew").asBoolean()) {
        fields.add(address(), typed + CURSOR);
      } else {
        fields.set(address(), typed + CURSOR);
      }
    } catch (Declined | EditRefused nowhere) {
      return List.of();
    }
    String text = draft.changed.getOrDefault(draft.file, "");
    int at = text.indexOf(CURSOR);
    return at < 0
        ? List.of()
        : folder.languageFor(draft.file, text.replace(CURSOR, "")).complete(draft.file, at).stream()
            .map(
                each ->
                    new LanguageService.Suggestion(
                        each.label(),
                        each.detail(),
                        Math.max(0, typed.length() - (at - each.from())),
                        each.text().startsWith("\"") ? each.label() : each.text()))
            .toList();
  }

  /**
   * Puts the tuned params in texts that have unsaved edits, which a write to the disk would be
   * refused for.
   */
  private Edited writeParams(PendingEdit draft) throws Declined {
    Sandbox sandbox = machine.sandbox;
    Map<String, String> values = sandbox == null ? Map.of() : sandbox.changedParams();
    Model base = draft.model();
    Origin origin =
        new Origin(
            base.origin().sources(),
            Map.of(),
            sandbox == null ? "" : sandbox.model().origin().variant());
    List<Source> edited = ParamEdits.apply(origin, values, Catalog.of(base.gameNames()));
    for (Source source : edited) {
      if (!origin.sources().contains(source)) {
        draft.put(Folder.idOf(source.name()), source.text());
      }
    }
    return new Edited(
        draft.changed,
        null,
        null,
        values.isEmpty()
            ? "No param has changed."
            : ParamEdits.report(base, values.keySet(), origin.sources(), edited)
                + " It is not saved yet.");
  }

  /** Adds a rule to the scenario file that is named after the machine, which may be new. */
  private Edited addRule(PendingEdit draft) throws Declined {
    String stem = machine.file.replaceFirst("\\.\\w+$", "");
    String file =
        folder.entries().stream()
            .map(Folder.Entry::id)
            .filter(id -> id.startsWith(stem + ".test.y"))
            .findFirst()
            .orElse(stem + ".test.yaml");
    String old =
        folder.has(file)
            ? folder.text(file)
            : "machine: "
                + YamlWriter.scalar(String.valueOf(Path.of(machine.file).getFileName()))
                + "\n";
    Edit edit = new Edit.Insert(KeyPath.ROOT.key("rules"), Edit.LAST, value(request.path("value")));
    draft.put(file, Editor.apply(new Source(file, old), Shape.SCENARIO_FILE, List.of(edit)).text());
    List<Problem> problems = ScenarioFile.read(file, null, folder.opener(draft.changed)).problems();
    if (problems.stream().anyMatch(Problem::isError)) {
      throw Declined.of(problems);
    }
    return new Edited(draft.changed, null, null, "");
  }
}
