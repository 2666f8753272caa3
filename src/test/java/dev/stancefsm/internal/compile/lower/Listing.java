package dev.stancefsm.internal.compile.lower;

import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.program.Op;
import dev.stancefsm.internal.compile.program.Operand;
import dev.stancefsm.internal.compile.program.Operand.Kind;
import dev.stancefsm.internal.compile.program.Program;
import dev.stancefsm.internal.compile.program.Site;
import dev.stancefsm.internal.compile.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Writes a program out for people to read, with its slots and procedures by name.
 *
 * <p>A slot is {@code [name]}, a procedure is {@code <name>}, and a call of the game is {@code
 * game.name}. What runs before such a call follows it in braces.
 */
final class Listing implements Op.Visitor<String>, Operand.Visitor<String> {
  private final Model machine;
  private final SlotNames names;
  private final Program program;

  private Listing(Model machine, Layout layout, boolean tunable, Program program) {
    this.machine = machine;
    this.names = new SlotNames(machine, layout, tunable);
    this.program = program;
  }

  /** Lists a program that was lowered from a machine with a layout. */
  static String of(Model machine, Layout layout, boolean tunable, Program program) {
    Listing listing = new Listing(machine, layout, tunable, program);
    List<String> procedures = new ArrayList<>();
    for (Program.Procedure procedure : program.procedures()) {
      procedures.add("<" + procedure.name() + ">" + listing.block(procedure.body()) + "\n");
    }
    return String.join("\n", procedures);
  }

  /** Returns each operation on a line of its own, one level in. */
  private String block(List<Op> ops) {
    StringBuilder lines = new StringBuilder();
    for (Op op : ops) {
      lines.append('\n').append(op.accept(this));
    }
    return indent(lines.toString());
  }

  private static String indent(String lines) {
    return lines.replace("\n", "\n  ");
  }

  private String slot(int slot) {
    return "[" + names.of(slot) + "]";
  }

  private static String labelled(long number, String label) {
    return label.isEmpty() ? Long.toString(number) : number + ":" + label;
  }

  private String join(List<Operand> operands, String between) {
    List<String> texts = new ArrayList<>();
    for (Operand operand : operands) {
      texts.add(operand.accept(this));
    }
    return "(" + String.join(between, texts) + ")";
  }

  @Override
  public String store(Op.Store op) {
    return slot(op.slot()) + " = " + op.value().accept(this);
  }

  @Override
  public String storeText(Op.StoreText op) {
    return "[text " + op.index() + "] = " + op.value().accept(this);
  }

  @Override
  public String clear(Op.Clear op) {
    return "clear "
        + slot(op.from())
        + (op.to() == op.from() + 1 ? "" : " to " + slot(op.to() - 1));
  }

  @Override
  public String branch(Op.If op) {
    String test = op.test().accept(this);
    if (op.then().isEmpty() && !op.otherwise().isEmpty()) {
      return "unless " + test + block(op.otherwise());
    }
    return (op.rare() ? "if rarely " : "if ")
        + test
        + block(op.then())
        + (op.otherwise().isEmpty() ? "" : "\nelse" + block(op.otherwise()));
  }

  @Override
  public String choose(Op.Switch op) {
    StringBuilder cases = new StringBuilder();
    for (Op.Case each : op.cases()) {
      cases.append("\ncase ").append(labelled(each.key(), each.label())).append(block(each.body()));
    }
    return "switch " + slot(op.slot()) + indent(cases.toString());
  }

  @Override
  public String repeat(Op.Repeat op) {
    return "repeat while " + op.test().accept(this);
  }

  @Override
  public String perform(Op.Do op) {
    return op.call().accept(this);
  }

  @Override
  public String leave(Op.Return op) {
    return "return " + op.result();
  }

  @Override
  public String signal(Op.Signal op) {
    return "signal "
        + Event.of(op.event())
        + " "
        + op.subject()
        + (op.detail() == 0 ? "" : " " + op.detail());
  }

  @Override
  public String constant(Operand.Constant operand) {
    long bits = operand.bits();
    return switch (operand.kind()) {
      case BOOLEAN -> Boolean.toString(bits != 0);
      case LONG ->
          bits == (short) bits ? labelled(bits, operand.text()) : "0x" + Long.toHexString(bits);
      case DOUBLE -> Double.toString(operand.number());
      case TEXT, NOTHING -> Value.of(operand.text()).toString();
    };
  }

  @Override
  public String load(Operand.Load operand) {
    return slot(operand.slot());
  }

  @Override
  public String not(Operand.Not operand) {
    return "not " + operand.test().accept(this);
  }

  @Override
  public String logic(Operand.Logic operand) {
    return operand.parts().isEmpty()
        ? Boolean.toString(operand.all())
        : join(operand.parts(), operand.all() ? " and " : " or ");
  }

  @Override
  public String compare(Operand.Compare operand) {
    return join(operand.parts(), " " + operand.relation().symbol() + " ");
  }

  @Override
  public String member(Operand.Member operand) {
    return "(" + slot(operand.slot()) + " in " + operand.set() + ")";
  }

  @Override
  public String sharedText(Operand.SharedText operand) {
    return "host." + operand.name();
  }

  @Override
  public String select(Operand.Select operand) {
    return "select" + join(operand.parts(), ", ");
  }

  @Override
  public String word(Operand.Word operand) {
    return operand.words() + " at " + slot(operand.slot());
  }

  @Override
  public String placeOfWord(Operand.PlaceOfWord operand) {
    return "place" + join(operand.parts(), "") + " in " + operand.words();
  }

  @Override
  public String request(Operand.Request operand) {
    return switch (operand.verb()) {
      case DEQUEUE -> "dequeue into " + slot(operand.slot());
      case ENQUEUE ->
          "enqueue "
              + machine.triggers().get(operand.message()).name()
              + " from "
              + slot(operand.slot());
      case POSTPONE -> "postpone " + machine.triggers().get(operand.message()).name();
      case SET_BACK -> "set back " + slot(operand.slot());
    };
  }

  @Override
  public String arithmetic(Operand.Arithmetic operand) {
    return join(operand.parts(), " " + operand.operator().symbol() + " ");
  }

  @Override
  public String apply(Operand.Apply operand) {
    return operand.function().id() + join(operand.parts(), ", ");
  }

  @Override
  public String compute(Operand.Compute operand) {
    return operand.primitive().name().toLowerCase(Locale.ROOT) + join(operand.parts(), ", ");
  }

  @Override
  public String draw(Operand.Draw operand) {
    return "draw" + join(operand.parts(), ", ") + " from " + slot(operand.slot());
  }

  @Override
  public String call(Operand.Call operand) {
    return "<" + program.procedures().get(operand.procedure()).name() + ">";
  }

  @Override
  public String callGame(Operand.CallGame operand) {
    Site site = program.sites().get(operand.site());
    Signature function = machine.gameNames().get(site.callback());
    List<Value> constants = site.constants();
    String call = "game." + (constants == null ? function.usage() : function.call(constants));
    return (operand.kind() == Kind.LONG ? call + " among " + site.choices() : call)
        + (operand.before().isEmpty() ? "" : " {" + indent(block(operand.before())) + "}");
  }

  @Override
  public String watch(Operand.Watch operand) {
    return "watch#" + operand.note() + join(operand.parts(), "");
  }
}
