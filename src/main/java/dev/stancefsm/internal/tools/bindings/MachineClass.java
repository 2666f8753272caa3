package dev.stancefsm.internal.tools.bindings;

import static dev.stancefsm.internal.tools.bindings.JavaFile.literal;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TimerDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes the class of one machine: its names as constants, and a send for each trigger. */
final class MachineClass {
  private final Model machine;
  private final JavaFile java;

  /** The enum of each var and field that lists its words, by its name. */
  private final Map<String, String> enums = new HashMap<>();

  private MachineClass(Model machine, JavaFile java) {
    this.machine = machine;
    this.java = java;
  }

  /** Writes it for a machine that the game loads by the name {@code file}. */
  static void write(Model machine, String file, JavaFile java) {
    java.comment("The names in " + file + ". " + machine.root().traits().description())
        .open("public final class " + java.type())
        .comment("The name to load it by.")
        .line("public static final String FILE = " + literal(file) + ";")
        .gap()
        .line("private " + java.type() + "() {}");
    MachineClass writer = new MachineClass(machine, java);
    writer.names();
    writer.enums();
    writer.sends();
    java.close();
  }

  private void names() {
    Map<String, String> states = new TreeMap<>();
    Map<String, String> tags = new TreeMap<>();
    for (StateDef state : machine.states()) {
      if (!state.isRoot()) {
        states.put(state.path(), state.traits().description());
      }
      state.traits().tags().forEach(tag -> tags.put(tag, ""));
    }
    constants("States", "For isIn, timeIn and Definition.state.", states);
    constants("Tags", "For isTagged.", tags);
    constants(
        "Variants",
        "For Definition.variant.",
        described(List.copyOf(machine.variants().rows().keySet()), name -> name, each -> ""));
    constants(
        "Vars",
        "For getNumber, getBoolean, getText and set.",
        described(machine.vars(), VarDef::name, each -> holds(each.initial().type())));
    constants(
        "Timers",
        "For timeLeft and ticksLeft.",
        described(machine.timers(), TimerDef::name, each -> ""));
    constants(
        "Params",
        "For setParam and Loader.param.",
        described(machine.params(), ParamDef::name, each -> holds(each.value().type())));
    constants(
        "Triggers",
        "For cancel and Definition.trigger.",
        described(machine.triggers(), TriggerDef::name, each -> ""));
  }

  private static <T> Map<String, String> described(
      List<T> items, Function<T, String> name, Function<T, String> description) {
    return new TreeMap<>(items.stream().collect(Collectors.toMap(name, description)));
  }

  private static String holds(ValueType type) {
    return "Holds " + type.phrase() + ".";
  }

  /** These are strings, since an enum cannot have as many constants as a machine can states. */
  private void constants(String type, String use, Map<String, String> descriptions) {
    if (descriptions.isEmpty()) {
      return;
    }
    java.comment(use).open("public static final class " + type);
    Iterator<String> constants =
        JavaNames.CONSTANT.distinct(new ArrayList<>(descriptions.keySet())).iterator();
    descriptions.forEach(
        (name, description) -> {
          if (!description.isEmpty()) {
            java.comment(description);
          }
          java.line("public static final String " + constants.next() + " = " + literal(name) + ";");
        });
    java.gap().line("private " + type + "() {}").close();
  }

  private void enums() {
    Map<String, List<String>> listed = new TreeMap<>();
    for (VarDef each : machine.varsAndFields()) {
      if (!each.words().isEmpty()) {
        listed.put(each.name(), each.words());
      }
    }
    Iterator<String> types =
        JavaNames.TYPE.distinct(new ArrayList<>(listed.keySet()), java.type()).iterator();
    listed.forEach((name, words) -> enumeration(name, types.next(), words));
  }

  private void enumeration(String name, String type, List<String> words) {
    enums.put(name, type);
    java.comment("The words that " + name + " lists.").open("public enum " + type);
    List<String> constants = JavaNames.CONSTANT.distinct(words);
    for (int i = 0; i < words.size(); i++) {
      java.line(
          constants.get(i) + "(" + literal(words.get(i)) + (i + 1 < words.size() ? ")," : ");"));
    }
    java.gap().line("private final String word;");
    java.gap().open(type + "(String word)").line("this.word = word;").close();
    java.comment("Returns it as the file spells it.")
        .open("public String word()")
        .line("return word;")
        .close();
    java.comment("Returns the constant for a word, which must be listed.")
        .open("public static " + type + " of(String word)")
        .open("return switch (word)");
    for (int i = 0; i < words.size(); i++) {
      java.line("case " + literal(words.get(i)) + " -> " + constants.get(i) + ";");
    }
    java.line(
            "default -> throw new IllegalArgumentException("
                + literal(name + " does not list ")
                + " + word);")
        .close("};")
        .close();
    java.close();
  }

  private void sends() {
    List<TriggerDef> triggers = new ArrayList<>(machine.triggers());
    triggers.sort(Comparator.comparing(TriggerDef::name));
    List<String> methods =
        JavaNames.MEMBER.distinct(
            triggers.stream().map(each -> "send " + each.name()).collect(Collectors.toList()));
    for (int i = 0; i < triggers.size(); i++) {
      send(triggers.get(i), methods.get(i));
    }
  }

  private void send(TriggerDef trigger, String send) {
    String prepare = "prepare" + send.substring("send".length());
    String target = java.use("dev.stancefsm.StateMachine") + "<?> machine";
    List<String> fields =
        trigger.fields().stream()
            .map(field -> field.name().substring(trigger.name().length() + 1))
            .collect(Collectors.toList());
    List<String> names = JavaNames.MEMBER.distinct(fields, "machine");
    StringBuilder parameters = new StringBuilder(target);
    StringBuilder prepared = new StringBuilder("machine.prepare(" + literal(trigger.name()) + ")");
    for (int i = 0; i < fields.size(); i++) {
      VarDef field = trigger.fields().get(i);
      String words = enums.get(field.name());
      parameters.append(
          ", "
              + (words != null ? words : JavaFile.typeOf(field.initial().type()))
              + " "
              + names.get(i));
      prepared.append(
          ".with("
              + literal(fields.get(i))
              + ", "
              + names.get(i)
              + (words != null ? ".word())" : ")"));
    }
    java.comment(
            "Sends " + trigger.name() + (fields.isEmpty() ? "." : " with its fields' defaults."))
        .open("public static void " + send + "(" + target + ")")
        .line("machine.send(" + literal(trigger.name()) + ");")
        .close();
    if (!fields.isEmpty()) {
      java.comment("Sends " + trigger.name() + ".")
          .open("public static void " + send + "(" + parameters + ")")
          .line(prepare + "(machine, " + String.join(", ", names) + ").send();")
          .close();
    }
    java.comment(
            "Begins a delayed send of " + trigger.name() + ": go on with after(seconds).send().")
        .open(
            "public static "
                + java.use("dev.stancefsm.Send")
                + " "
                + prepare
                + "("
                + parameters
                + ")")
        .line("return " + prepared + ";")
        .close();
  }
}
