package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.run.BackendChoice;
import dev.stancefsm.internal.run.Executable;
import dev.stancefsm.internal.run.save.BadSave;
import dev.stancefsm.internal.run.save.SaveReader;
import dev.stancefsm.internal.run.save.Saved;
import dev.stancefsm.problem.Code;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one scenario file. An error in one scenario leaves the others playable. */
final class ScenarioReader {

  private static final List<String> DEFINITION_KEYS =
      List.of("states", "layers", "extends", "templates");

  private final FileOpener files;
  private final Problems problems = new Problems();

  /** The finished findings of the definition, and of each scenario. */
  private final List<Finding> ofParts = new ArrayList<>();

  private final List<Reference> references = new ArrayList<>();
  private @Nullable Compilation first;

  /** The params that the file gives to all its scenarios and rules. */
  private List<Node.Entry> ofFile = List.of();

  ScenarioReader(FileOpener files) {
    this.files = files;
  }

  ScenarioFile read(String name, @Nullable String machineFile) {
    Document document = Documents.read(name, files, problems);
    if (document == null) {
      return new ScenarioFile(problems.findings());
    }
    Node root = document.root();
    if (!ScenarioFile.isOne(root)
        && DEFINITION_KEYS.stream().anyMatch(key -> root.under(key) != null)) {
      problems.add(
          Code.MISSING_VALUE,
          document.root().position(),
          "this is a definition, not a scenario file",
          "Give the *.test.yaml file that plays it, or use 'stance check' on this one.");
      return new ScenarioFile(problems.findings());
    }
    Fields file =
        new Fields(document.root(), "a scenario file", Shape.SCENARIO_FILE.keys(), problems);
    file.whole("format", 1, 1, 1);
    List<Node> items = file.items("scenarios");
    List<Node> ruleItems = file.items("rules");
    if (items.isEmpty() && ruleItems.isEmpty() && file.isSound()) {
      problems.add(
          Code.MISSING_VALUE,
          document.root().position(),
          "this file has no scenarios",
          "List them under 'scenarios', each with a name and steps, or write 'rules'.");
    }
    Document written =
        machineFile != null
            ? Documents.read(machineFile, files, problems)
            : definition(file, document);
    Catalog game = GameTypes.read(file, problems);
    ofFile = file.named("params");
    Model machine = written == null ? null : compile(written, List.of(), game, problems);
    List<Rule> rules = new ArrayList<>();
    List<Scenario> scenarios = new ArrayList<>();
    if (written != null && machine != null) {
      Executable shared = Executable.withoutGame(machine);
      for (int i = 0; i < items.size(); i++) {
        Scenario scenario = scenario(items.get(i), i + 1, written, game, shared);
        if (scenario != null) {
          scenarios.add(scenario);
        }
      }
      Node assume = file.node("assume");
      Assumptions assumed =
          new RuleReader(shared, problems, references)
              .assume(assume, Assumptions.byDefault(machine));
      for (int i = 0; i < ruleItems.size(); i++) {
        Rule rule = rule(ruleItems.get(i), i + 1, written, game, shared, assume, assumed);
        if (rule != null && !problems.hasErrors()) {
          rules.add(rule);
        }
      }
    }
    Map<Problem, Finding> all = new LinkedHashMap<>();
    for (List<Finding> findings : List.of(problems.findings(), ofParts)) {
      findings.forEach(finding -> all.putIfAbsent(finding.problem(), finding));
    }
    return new ScenarioFile(
        scenarios,
        rules,
        Math.max(
            items.size() + ruleItems.size() - scenarios.size() - rules.size(),
            machine == null || problems.hasErrors() ? 1 : 0),
        machine,
        List.copyOf(all.values()),
        first,
        references);
  }

  /** Reports a definition's problems. Returns null if it has an error, or one was found before. */
  private @Nullable Model compile(
      Document written, List<Node.Entry> own, Catalog game, Problems found) {
    List<Node.Entry> params = new ArrayList<>(ofFile);
    params.removeIf(
        general -> own.stream().anyMatch(param -> param.key().text().equals(general.key().text())));
    params.addAll(own);
    boolean untyped = game.values().isEmpty() && game.actions().isEmpty();
    Compilation compiled = Compiler.compile(written, files, params, untyped ? null : game);
    ofParts.addAll(compiled.findings());
    if (first == null) {
      first = compiled;
    }
    for (Reference reference : compiled.references()) {
      if (params.stream()
          .anyMatch(
              param ->
                  Node.same(param.key(), reference.source())
                      || Node.same(param.value(), reference.source()))) {
        references.add(reference);
      }
    }
    return found.hasErrors() ? null : compiled.model();
  }

  private @Nullable Document definition(Fields file, Document document) {
    Node machine = file.node("machine");
    if (machine instanceof Node.Scalar path) {
      return Documents.read(path, files, problems);
    } else if (machine instanceof Node.Mapping) {
      return new Document(machine, document.sources());
    } else if (machine != null || file.isSound()) {
      problems.add(
          Code.MISSING_VALUE,
          machine == null ? document.root().position() : file.positionOf("machine"),
          "this file names no machine to play against",
          "Add 'machine: hero.yaml', with a path relative to this file.");
    }
    return null;
  }

  private @Nullable Scenario scenario(
      Node node, int number, Document written, Catalog game, Executable shared) {
    Problems own = new Problems();
    Fields fields = new Fields(node, "a scenario", Shape.SCENARIO.keys(), own);
    String name = fields.text("name");
    long seed = fields.whole("seed", Long.MIN_VALUE, Long.MAX_VALUE, 0);
    if (fields.items("steps").isEmpty() && fields.isSound()) {
      own.add(
          Code.MISSING_VALUE,
          node.position(),
          "this scenario has no steps",
          "List them under 'steps', as in {send: jump, expect: {in: Jump}}.");
    }
    List<Node.Entry> params = fields.named("params");
    Model machine = params.isEmpty() ? shared.model() : compile(written, params, game, own);
    Saved load = load(fields, shared, own);
    List<Scenario.Step> steps = new ArrayList<>();
    if (machine != null) {
      StepReader reader = new StepReader(machine, load == null ? List.of() : load.ownParams(), own);
      for (Node step : fields.items("steps")) {
        steps.add(reader.read(step));
      }
      references.addAll(reader.references());
    }

    ofParts.addAll(own.findings());
    if (machine == null || own.hasErrors()) {
      return null;
    }
    return new Scenario(
        name.isEmpty() ? "scenario " + number : name,
        params.isEmpty() ? shared : variant(machine, shared),
        seed,
        load,
        steps);
  }

  private @Nullable Rule rule(
      Node node,
      int number,
      Document written,
      Catalog game,
      Executable shared,
      @Nullable Node assume,
      Assumptions ofShared) {
    Problems own = new Problems();
    Fields fields = new Fields(node, "a rule", Shape.RULE.keys(), own);
    String name = fields.text("name");
    List<Node.Entry> params = fields.named("params");
    Model machine = params.isEmpty() ? shared.model() : compile(written, params, game, own);
    Rule rule = null;
    if (machine != null) {
      RuleReader reader =
          new RuleReader(params.isEmpty() ? shared : variant(machine, shared), own, references);
      Assumptions base =
          params.isEmpty() ? ofShared : reader.assume(assume, Assumptions.byDefault(machine));
      rule =
          reader.rule(
              fields,
              node,
              name.isEmpty() ? "rule " + number : name,
              reader.assume(fields.node("assume"), base));
    }
    ofParts.addAll(own.findings());
    return own.hasErrors() ? null : rule;
  }

  /**
   * Scenarios' params share one piece of code, unless they change the types of the game's names.
   */
  private static Executable variant(Model machine, Executable shared) {
    return machine.gameNames().equals(shared.model().gameNames())
        ? new Executable(machine, shared.linkage(), null, BackendChoice.byDefault(), shared) {}
        : Executable.withoutGame(machine);
  }

  private static @Nullable Saved load(Fields scenario, Executable executable, Problems problems) {
    Node.Scalar text = scenario.scalar("load");
    if (text == null) {
      return null;
    } else if (scenario.has("seed")) {
      problems.add(
          Code.NOT_ALLOWED,
          scenario.positionOf("seed"),
          "'seed' has no effect beside 'load'",
          "Remove it: a save holds the state of the random numbers.");
    }
    try {
      Saved saved = SaveReader.read(text.text());
      // A machine with no name of its own has whatever name its file, or this one, has come to
      // have.
      if (executable.model().named()) {
        saved.requireSameMachine(executable.model());
      }
      return saved;
    } catch (BadSave bad) {
      problems.add(
          Code.BAD_VALUE,
          text.position(),
          String.valueOf(bad.getMessage()),
          "Write 'load: |' and, indented below it, the text that save() gave.");
      return null;
    }
  }
}
