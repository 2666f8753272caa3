package dev.stancefsm.internal.play.scenario;

import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.document.YamlWriter;
import dev.stancefsm.internal.play.trace.TickRecord;
import dev.stancefsm.internal.play.trace.Tracer;
import dev.stancefsm.internal.run.Instance;
import dev.stancefsm.internal.run.StateCopy;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Watches any machine, and writes what it plays as a scenario file that passes. Attach it at any
 * time. Each restore, reset or seed begins another scenario. A file has one definition, so an edit
 * of that drops the ticks before it. Attach it to one machine only.
 */
public final class ScenarioWriter extends Tracer {
  private final List<ScenarioDraft> drafts = new ArrayList<>();
  private @Nullable ScenarioDraft current;
  private long lengthOfEarlier;
  private boolean droppedEarlier;

  public ScenarioWriter() {
    super(Depth.CALLS);
  }

  /** Returns whether no whole tick, nor the start, has been seen. */
  public boolean isEmpty() {
    return drafts.stream().allMatch(ScenarioDraft::isEmpty);
  }

  /** Returns whether ticks were dropped because the definition was edited after them. */
  public boolean droppedEarlierTicks() {
    return droppedEarlier;
  }

  /** Returns whether it has stopped watching, since the file would be too large to load. */
  public boolean isTooLong() {
    return !drafts.isEmpty() && lengthOfEarlier + latest().length() > Limits.FILE_BYTES;
  }

  /** Returns the definition that the ticks were played with. The writer must not be empty. */
  public Model machine() {
    return latest().machine();
  }

  private ScenarioDraft latest() {
    return drafts.get(drafts.size() - 1);
  }

  /**
   * Returns the scenario file. The writer must not be empty, and may go on watching.
   *
   * @param machineFile the definition's path from the scenario file, or null to write it in place
   */
  public String text(@Nullable String machineFile) {
    YamlWriter head = new YamlWriter();
    if (machineFile != null) {
      head.entry("machine", YamlWriter.scalar(machineFile));
    } else {
      head.entry("machine", merged(machine()));
    }
    List<ScenarioDraft> played = new ArrayList<>(drafts);
    played.removeIf(ScenarioDraft::isEmpty);
    Set<String> types = new LinkedHashSet<>();
    Set<Map<String, String>> seen = new HashSet<>();
    for (ScenarioDraft draft : played) {
      if (seen.add(draft.machine().givenParams())) {
        types.addAll(GameTypes.needed(draft.machine()));
      }
    }
    if (!types.isEmpty()) {
      head.entry("game", YamlWriter.oneOrList(types));
    }
    head.entry("scenarios", "");
    StringBuilder out = new StringBuilder(head.text());
    for (int i = 0; i < played.size(); i++) {
      out.append(
          played
              .get(i)
              .text(played.size() == 1 ? "" : " (part " + (i + 1) + ")", machineFile == null));
    }
    return out.toString();
  }

  /**
   * Returns the lines that give a scenario its variant and params. A machine that is written in
   * place has no sheet.
   */
  static String given(Model machine, boolean inPlace) {
    String variant = inPlace ? "" : machine.origin().variant();
    Map<String, String> params = inPlace ? machine.givenParams() : machine.origin().overrides();
    return (variant.isEmpty() ? "" : "    variants: " + YamlWriter.list(List.of(variant)) + "\n")
        + (params.isEmpty() ? "" : "    params: " + YamlWriter.map(params) + "\n");
  }

  /**
   * Returns a definition with its bases and templates written out, and the name that its file gave
   * it.
   */
  private static Node.Mapping merged(Model machine) {
    Origin asWritten = new Origin(machine.origin().sources(), Map.of());
    Node root = Objects.requireNonNull(Compiler.compile(asWritten, null).tree()).root();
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
    super.replaced(machine);
    current = null;
    if (machine.phase() == StateCopy.Phase.STOPPED && !drafts.isEmpty()) {
      latest().stopUnseen(machine.tickCount());
    }
  }

  @Override
  protected void stopped(TickRecord record) {
    if (current != null) {
      current.stop(record);
    }
  }

  @Override
  public void beginning(Instance machine, boolean starting) {
    super.beginning(machine, starting);
    if (current == null && !drafts.isEmpty() && !sameText(machine(), machine.model())) {
      droppedEarlier |= !isEmpty();
      drafts.clear();
      lengthOfEarlier = 0;
    }
    if (isTooLong()) {
      current = null;
    } else if (current == null) {
      lengthOfEarlier += drafts.isEmpty() ? 0 : latest().length();
      current = new ScenarioDraft(machine);
      drafts.add(current);
    }
  }

  private static boolean sameText(Model one, Model other) {
    return one.name().equals(other.name()) && one.origin().hasTextOf(other.origin());
  }

  @Override
  @SuppressWarnings("ReferenceEquality") // Only the record of a real tick becomes the last.
  protected void ticked(TickRecord record) {
    // A failure in a migration belongs to no tick, and so to no scenario.
    if (current != null && record == last()) {
      current.add(record);
    }
    if (record.failure() != null) {
      current = null;
    }
  }
}
