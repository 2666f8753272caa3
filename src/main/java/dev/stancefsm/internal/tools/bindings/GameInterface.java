package dev.stancefsm.internal.tools.bindings;

import static dev.stancefsm.internal.tools.bindings.JavaFile.literal;

import dev.stancefsm.internal.compile.model.Action;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.ExprText;
import dev.stancefsm.internal.compile.model.GameCall;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.model.TransitionDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Writes the interface of what some machines need from the game, with the registry for it. */
final class GameInterface {
  /** A name of the game's, with the files that use it and their calls. */
  private record Need(Signature signature, Set<String> files, List<GameCall> calls) {}

  private static final Comparator<Signature> ACTIONS_LAST =
      Comparator.comparing((Signature each) -> each.kind() == Signature.Kind.ACTION)
          .thenComparing(Signature::name);

  private GameInterface() {}

  /** Writes it for machines that agree on their types, by the names that the game loads them by. */
  static void write(Map<String, Model> machines, JavaFile java) {
    List<Need> needs = needs(machines);
    List<String> methods = methodNames(needs);
    String registry = java.use("dev.stancefsm.Registry");
    String ofThis = "<" + java.type() + ">";
    String list = java.use("java.util.List");
    java.comment("What the machines need from the game. The class of their context implements it.")
        .open("public interface " + java.type())
        .comment("Every machine's file, for Loader.loadAll where a folder cannot be listed.")
        .line(list + "<String> FILES =")
        .line("    " + list + ".of(");
    for (Iterator<String> files = machines.keySet().iterator(); files.hasNext(); ) {
      java.line("        " + literal(files.next()) + (files.hasNext() ? "," : ");"));
    }
    java.comment(
            "Calls these methods. Include it in another registry to add sensors or more names.")
        .line(registry + ofThis + " REGISTRY = buildRegistry();");
    for (int i = 0; i < needs.size(); i++) {
      declare(needs.get(i), methods.get(i), java);
    }
    java.gap()
        .open("private static " + registry + ofThis + " buildRegistry()")
        .line(registry + ".Builder" + ofThis + " names = " + registry + ".builder();");
    for (int i = 0; i < needs.size(); i++) {
      register(needs.get(i).signature(), methods.get(i), java);
    }
    java.line("return names.build();").close().close();
  }

  private static List<Need> needs(Map<String, Model> machines) {
    Map<Signature, Need> needs = new TreeMap<>(ACTIONS_LAST);
    machines.forEach(
        (file, machine) -> {
          for (Signature name : machine.gameNames()) {
            if (name.kind() != Signature.Kind.SENSOR) {
              needs
                  .computeIfAbsent(
                      name, unused -> new Need(name, new TreeSet<>(), new ArrayList<>()))
                  .files()
                  .add(file);
            }
          }
          for (GameCall call : calls(machine)) {
            Objects.requireNonNull(needs.get(call.function())).calls().add(call);
          }
        });
    return new ArrayList<>(needs.values());
  }

  private static List<GameCall> calls(Model machine) {
    List<GameCall> calls = new ArrayList<>();
    Walk.parts(machine, Expr.Ask.class).forEach(ask -> calls.add(ask.call()));
    Walk.actions(machine, Action.Call.class).forEach(action -> calls.add(action.call()));
    for (TransitionDef transition : machine.transitions()) {
      if (transition.via() != null) {
        calls.add(transition.via());
      }
    }
    return calls;
  }

  /** A predicate and an action may both be called crouch; the action is then doCrouch. */
  private static List<String> methodNames(List<Need> needs) {
    Set<String> seen = new HashSet<>();
    List<String> names = new ArrayList<>();
    for (Need need : needs) {
      String name = need.signature().name();
      names.add(seen.add(name) ? name : "do " + name);
    }
    return JavaNames.MEMBER.distinct(names, "buildRegistry");
  }

  private static void declare(Need need, String method, JavaFile java) {
    Signature signature = need.signature();
    List<String> hints = new ArrayList<>();
    for (int i = 0; i < signature.parameters().size(); i++) {
      hints.add(parameterName(need, i));
    }
    List<String> parameters = new ArrayList<>();
    for (String name : JavaNames.MEMBER.distinct(hints)) {
      parameters.add(JavaFile.typeOf(signature.parameters().get(parameters.size())) + " " + name);
    }
    String result =
        signature.kind() == Signature.Kind.ACTION ? "void" : JavaFile.typeOf(signature.type());
    java.comment(
            signature.description()
                + " The "
                + signature.kind().id()
                + " "
                + signature.name()
                + ", in "
                + String.join(", ", need.files())
                + ".")
        .line(result + " " + method + "(" + String.join(", ", parameters) + ");");
  }

  /** A file gives parameters no names, so one is borrowed from the first argument that has one. */
  private static String parameterName(Need need, int place) {
    for (GameCall call : need.calls()) {
      String argument = ExprText.of(call.arguments().get(place));
      if (Names.isPath(argument)) {
        return argument.substring(argument.lastIndexOf('.') + 1);
      }
    }
    ValueType type = need.signature().parameters().get(place);
    return type == ValueType.BOOLEAN ? "flag" : type.id();
  }

  private static void register(Signature signature, String method, JavaFile java) {
    List<String> types = new ArrayList<>();
    List<String> arguments = new ArrayList<>();
    for (ValueType type : signature.parameters()) {
      types.add(java.use("dev.stancefsm.Type") + "." + type.name());
      arguments.add(
          "args."
              + (type == ValueType.BOOLEAN ? "bool" : type.id())
              + "("
              + arguments.size()
              + ")");
    }
    String head = "names." + signature.kind().id() + "(";
    if (types.isEmpty()) {
      java.line(head + literal(signature.name()) + ", " + java.type() + "::" + method + ");");
    } else {
      java.line(head)
          .line("    " + literal(signature.name()) + ",")
          .line("    List.of(" + String.join(", ", types) + "),")
          .line("    (game, args) -> game." + method + "(" + String.join(", ", arguments) + "));");
    }
    if (!signature.description().isEmpty()) {
      java.line("names.describedAs(" + literal(signature.description()) + ");");
    }
  }
}
