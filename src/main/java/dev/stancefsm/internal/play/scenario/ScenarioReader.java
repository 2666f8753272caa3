package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.load.Shape;
import dev.stancefsm.internal.compile.resolve.Reference;
import dev.stancefsm.internal.compile.syntax.Fields;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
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

  /** The finished findings of the definitions, and of each scenario. */
  private final List<Finding> ofParts = new ArrayList<>();

  private final List<Reference> references = new ArrayList<>();
  private final List<Scenario> scenarios = new ArrayList<>();
  private final List<Rule> rules = new ArrayList<>();
  private int unplayable;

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
          root.position(),
          "this is a definition, not a scenario file",
          "Give the *.test.yaml file that plays it, or use 'stance check' on this one.");
      return new ScenarioFile(problems.findings());
    }
    Fields file = new Fields(root, "a scenario file", Shape.SCENARIO_FILE.keys(), problems);
    file.whole("format", 1, 1, 1);
    List<Node> items = file.items("scenarios");
    List<Node> ruleItems = file.items("rules");
    if (items.isEmpty() && ruleItems.isEmpty() && file.isSound()) {
      problems.add(
          Code.MISSING_VALUE,
          root.position(),
          "this file has no scenarios",
          "List them under 'scenarios', each with a name and steps, or write 'rules'.");
    }
    Subjects subjects =
        new Subjects(file, document, machineFile, files, problems, ofParts, references);
    if (!subjects.areSound()) {
      unplayable = items.size() + ruleItems.size();
    } else {
      for (int i = 0; i < items.size(); i++) {
        addScenarios(items.get(i), "scenario " + (i + 1), subjects);
      }
      Node assume = file.node("assume");
      for (Subjects.Subject each : subjects.own()) {
        new RuleReader(each.executable(), problems, references)
            .assume(assume, Assumptions.byDefault(each.executable().model()));
      }
      for (int i = 0; i < ruleItems.size(); i++) {
        addRules(ruleItems.get(i), "rule " + (i + 1), subjects, assume);
      }
    }
    Map<Problem, Finding> all = new LinkedHashMap<>();
    for (List<Finding> findings : List.of(problems.findings(), ofParts)) {
      findings.forEach(finding -> all.putIfAbsent(finding.problem(), finding));
    }
    return new ScenarioFile(
        scenarios,
        rules,
        Math.max(unplayable, !subjects.areSound() || problems.hasErrors() ? 1 : 0),
        subjects.areSound() ? subjects.own().get(0).executable().model() : null,
        List.copyOf(all.values()),
        subjects.compiled,
        references);
  }

  private void addScenarios(Node node, String unnamed, Subjects subjects) {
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
    Saved load = load(fields, subjects, own);
    List<Scenario> found = new ArrayList<>();
    for (Subjects.Subject subject :
        subjects.of(fields, load == null ? null : load.variant(), own)) {
      StepReader reader =
          new StepReader(
              subject.executable().model(), load == null ? List.of() : load.ownParams(), own);
      List<Scenario.Step> steps = new ArrayList<>();
      for (Node step : fields.items("steps")) {
        steps.add(reader.read(step));
      }
      references.addAll(found.isEmpty() ? reader.references() : List.of());
      found.add(
          new Scenario(
              name.isEmpty() ? unnamed : name,
              subject.label(),
              subject.executable(),
              seed,
              load,
              steps));
    }
    keep(found, scenarios, own, false);
  }

  private void addRules(Node node, String unnamed, Subjects subjects, @Nullable Node assume) {
    Problems own = new Problems();
    Fields fields = new Fields(node, "a rule", Shape.RULE.keys(), own);
    String name = fields.text("name").isEmpty() ? unnamed : fields.text("name");
    List<Rule> found = new ArrayList<>();
    for (Subjects.Subject subject : subjects.of(fields, null, own)) {
      RuleReader reader =
          new RuleReader(
              subject.executable(), own, found.isEmpty() ? references : new ArrayList<>());
      Assumptions base = reader.assume(assume, Assumptions.byDefault(subject.executable().model()));
      String title = subject.label().isEmpty() ? name : name + " (" + subject.label() + ")";
      Rule rule = reader.rule(fields, node, title, reader.assume(fields.node("assume"), base));
      if (rule != null) {
        found.add(rule);
      }
    }
    keep(found, rules, own, problems.hasErrors());
  }

  private <T> void keep(List<T> found, List<T> all, Problems own, boolean isSpoilt) {
    ofParts.addAll(own.findings());
    if (isSpoilt || own.hasErrors() || found.isEmpty()) {
      unplayable++;
    } else {
      all.addAll(found);
    }
  }

  private static @Nullable Saved load(Fields scenario, Subjects subjects, Problems problems) {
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
      for (Subjects.Subject each : subjects.own()) {
        // A machine with no name of its own has whatever name its file, or this one, has come to
        // have.
        if (each.executable().model().named()) {
          saved.requireSameMachine(each.executable().model());
        }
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
