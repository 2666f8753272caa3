package dev.stancefsm.internal.tools.scenario;

import dev.stancefsm.internal.compile.load.Document;
import dev.stancefsm.internal.compile.load.Documents;
import dev.stancefsm.internal.compile.load.FileOpener;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.program.Arguments;
import dev.stancefsm.internal.compile.resolve.Machines;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.run.Failure;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.Probe;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches any machine, and writes what it plays as a scenario file that passes. Attach it at any
 * time. Each restore, reset or seed begins another scenario. A file has one definition, so an edit
 * of that drops the ticks before it. Attach it to one machine only.
 */
public final class ScenarioWriter implements Probe {
  private final List<Take> takes = new ArrayList<>();
  private @Nullable Take current;
  private long lengthOfEarlier;
  private boolean droppedEarlier;

  @Override
  public Depth depth() {
    return Depth.CALLS;
  }

  @Override
  public boolean isToldLast() {
    return true;
  }

  /** Returns whether no whole tick, nor the start, has been seen. */
  public boolean isEmpty() {
    return takes.stream().allMatch(Take::isEmpty);
  }

  /** Returns whether ticks were dropped because the definition was edited after them. */
  public boolean droppedEarlierTicks() {
    return droppedEarlier;
  }

  /** Returns whether it has stopped watching, since the file would be too large to load. */
  public boolean isTooLong() {
    return !takes.isEmpty() && lengthOfEarlier + latest().length() > Limits.FILE_BYTES;
  }

  /** Returns the definition that the ticks were played with. The writer must not be empty. */
  public Model machine() {
    return latest().machine();
  }

  private Take latest() {
    return takes.get(takes.size() - 1);
  }

  /**
   * Returns the scenario file. The writer must not be empty, and may go on watching.
   *
   * @param machineFile the definition's path from the scenario file, or null to write it in place
   */
  public String text(@Nullable String machineFile) {
    StringBuilder out = new StringBuilder("machine:");
    if (machineFile != null) {
      out.append(' ').append(Yaml.scalar(machineFile)).append('\n');
    } else {
      Yaml.block(merged(machine()), "  ", out.append('\n'));
    }
    List<Take> played = new ArrayList<>(takes);
    played.removeIf(Take::isEmpty);
    Set<String> types = new LinkedHashSet<>();
    Set<Map<String, String>> seen = new HashSet<>();
    for (Take take : played) {
      if (seen.add(take.machine().origin().overrides())) {
        types.addAll(GameTypes.needed(take.machine()));
      }
    }
    if (!types.isEmpty()) {
      out.append("game: ").append(Yaml.oneOrList(types)).append('\n');
    }
    out.append("scenarios:\n");
    for (int i = 0; i < played.size(); i++) {
      out.append(played.get(i).text(played.size() == 1 ? "" : " (part " + (i + 1) + ")"));
    }
    return out.toString();
  }

  /** Returns a definition with its bases merged in, and the name that its file gave it. */
  private static Node.Mapping merged(Model machine) {
    Problems problems = new Problems();
    FileOpener files = Machines.files(machine.origin());
    Document own = Objects.requireNonNull(Documents.read(machine.origin().file(), files, problems));
    Node root = Objects.requireNonNull(Documents.extend(own, files, problems)).root();
    List<Node.Entry> entries = new ArrayList<>();
    entries.add(new Node.Entry(Node.Scalar.of("", "machine"), Node.Scalar.of("", machine.name())));
    for (Node.Entry entry :
        root instanceof Node.Mapping map ? map.entries() : List.<Node.Entry>of()) {
      if (!entry.key().text().matches("(?i)machine|\\$schema")) {
        entries.add(entry);
      }
    }
    return new Node.Mapping(entries, root.position());
  }

  @Override
  public void replaced(Instance machine) {
    current = null;
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    if (current == null && !takes.isEmpty() && !sameText(machine(), machine.model())) {
      droppedEarlier |= !isEmpty();
      takes.clear();
      lengthOfEarlier = 0;
    }
    if (isTooLong()) {
      current = null;
      return;
    }
    if (current == null) {
      lengthOfEarlier += takes.isEmpty() ? 0 : latest().length();
      current = new Take(machine);
      takes.add(current);
    }
    current.begin(starting);
  }

  private static boolean sameText(Model one, Model other) {
    return one.name().equals(other.name()) && one.origin().hasTextOf(other.origin());
  }

  /** Returns the take that a machine's doings belong to. In a migration they belong to none. */
  private Optional<Take> take(Instance machine) {
    return Optional.ofNullable(current)
        .filter(take -> take.machine().root() == machine.model().root());
  }

  @Override
  public void sent(Instance machine, int trigger) {
    take(machine).ifPresent(take -> take.sent(trigger));
  }

  @Override
  public void assigned(Instance machine, int variable) {
    take(machine).ifPresent(take -> take.assigned(machine, variable));
  }

  @Override
  public void entered(Instance machine, StateDef state) {
    take(machine).ifPresent(take -> take.told(Cue.Kind.ENTER, state));
  }

  @Override
  public void exited(Instance machine, StateDef state) {
    take(machine).ifPresent(take -> take.told(Cue.Kind.EXIT, state));
  }

  @Override
  public void taking(Instance machine, TransitionDef transition, StateDef from, StateDef to) {
    take(machine).ifPresent(take -> take.told(Cue.Kind.TO, to));
  }

  @Override
  public void called(
      Instance machine, Signature name, Arguments arguments, double number, String text) {
    take(machine)
        .ifPresent(take -> take.called(name, arguments, new Value(name.type(), number, text)));
  }

  @Override
  public void finished(Instance machine) {
    take(machine).ifPresent(take -> take.finish(machine));
  }

  @Override
  public void failed(Instance machine, Failure failure) {
    take(machine).ifPresent(take -> take.fail(failure));
    current = null;
  }
}
