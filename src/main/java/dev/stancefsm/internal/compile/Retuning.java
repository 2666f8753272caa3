package dev.stancefsm.internal.compile;

import dev.stancefsm.internal.compile.load.Node;
import dev.stancefsm.internal.compile.model.Constants;
import dev.stancefsm.internal.compile.model.Expr;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.ParamDef;
import dev.stancefsm.internal.compile.model.StateDef;
import dev.stancefsm.internal.compile.model.TriggerDef;
import dev.stancefsm.internal.compile.model.VarDef;
import dev.stancefsm.internal.compile.model.Walk;
import dev.stancefsm.internal.compile.syntax.Formulas;
import dev.stancefsm.internal.compile.syntax.Phrase;
import dev.stancefsm.internal.compile.syntax.Syntax;
import dev.stancefsm.internal.compile.text.Names;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.value.Value;
import dev.stancefsm.internal.compile.value.ValueType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Gives a model other values of its params without compiling it again. The copy shares every state
 * and expression, so a {@link Expr.ParamRef} in it keeps the old value: it suits code that reads
 * params from slots, and not the checker or the prover.
 */
public final class Retuning {
  private final Model base;
  private final Map<String, ParamDef> params = new HashMap<>();
  private final Map<String, Value> values = new HashMap<>();
  private final Formulas formulas;

  private Retuning(Model base) {
    this.base = base;
    this.formulas = new Formulas(base.tickRate(), new Problems());
    base.params().forEach(param -> params.put(param.name(), param));
  }

  /**
   * Returns the copy, or null if it takes compiling: for an error, a formula, another type, or a
   * param that decides the machine's structure.
   *
   * @param base a model that was compiled, and is no variant
   * @param overrides all that the copy has
   * @param fullName gives the full and present name for any that an override may use
   */
  public static @Nullable Model of(
      Model base, String variant, Map<String, String> overrides, UnaryOperator<String> fullName) {
    Map<String, Node.Scalar> given = new HashMap<>();
    base.variants()
        .params(variant)
        .forEach(cell -> given.put(cell.key().text(), (Node.Scalar) cell.value()));
    overrides.forEach(
        (name, text) -> given.put(fullName.apply(name), Node.Scalar.of(Compiler.OVERRIDES, text)));
    if (!overrides.keySet().containsAll(base.origin().overrides().keySet())) {
      return null;
    }
    Retuning copy = new Retuning(base);
    for (Map.Entry<String, Node.Scalar> each : given.entrySet()) {
      if (!copy.give(each.getKey(), each.getValue())) {
        return null;
      }
    }
    return copy.finish(new Origin(base.origin().sources(), overrides, variant));
  }

  private boolean give(String name, Node.Scalar written) {
    ParamDef old = params.get(name);
    if (old != null
        && old.written().position().file().equals(Compiler.OVERRIDES)
        && old.written().text().equals(written.text())
        && written.position().file().equals(Compiler.OVERRIDES)) {
      return true;
    }
    Value value = old == null || old.chosen() ? null : literal(written, old.owner());
    if (old == null || value == null || value.type() != old.value().type()) {
      return false;
    }
    Expr expr = new Expr.Literal(value, written.text().trim());
    params.put(
        name,
        new ParamDef(name, old.owner(), value, expr, old.rank(), false, written, old.position()));
    return true;
  }

  private @Nullable Value literal(Node.Scalar written, StateDef owner) {
    String text = written.text().trim();
    String word = text.substring(0, Names.endOfPath(text, 0));
    boolean mayBeParam =
        word.contains(".")
            && params.keySet().stream()
                .anyMatch(name -> name.endsWith(word.substring(word.lastIndexOf('.'))));
    for (StateDef state : Walk.downTo(owner)) {
      mayBeParam |= params.containsKey(state.qualify(word));
    }
    Syntax.Formula formula = mayBeParam ? null : formulas.constant(written, false);
    Phrase phrase = formula == null ? null : formula.phrase();
    if (phrase instanceof Phrase.Negate minus && minus.operand() instanceof Phrase.Literal number) {
      return number.value().type() == ValueType.NUMBER ? Value.of(-number.value().number()) : null;
    }
    return phrase instanceof Phrase.Literal literal ? literal.value() : null;
  }

  private @Nullable Model finish(Origin origin) {
    List<ParamDef> ranked = new ArrayList<>(params.values());
    ranked.sort(Comparator.comparingInt(ParamDef::rank));
    ranked.forEach(param -> values.put(param.name(), valueOf(param.expr())));
    List<ParamDef> all = new ArrayList<>();
    for (ParamDef old : base.params()) {
      ParamDef now = Objects.requireNonNull(params.get(old.name()));
      Value value = Objects.requireNonNull(values.get(old.name()));
      if (base.pinned().contains(old.name()) && !value.equals(old.value())) {
        return null;
      }
      all.add(
          value.equals(now.value())
              ? now
              : new ParamDef(
                  now.name(),
                  now.owner(),
                  value,
                  now.expr(),
                  now.rank(),
                  now.chosen(),
                  now.written(),
                  now.position()));
    }
    List<VarDef> fields = restarted(base.fields());
    List<TriggerDef> triggers = new ArrayList<>();
    for (TriggerDef old : base.triggers()) {
      List<VarDef> own = new ArrayList<>();
      old.fields().forEach(field -> own.add(fields.get(field.index())));
      triggers.add(new TriggerDef(old.index(), old.name(), own, old.position()));
    }
    return base.with(all, restarted(base.vars()), triggers, fields, origin, base.semantics());
  }

  private Value valueOf(Expr constant) {
    return constant instanceof Expr.Literal literal
        ? literal.value()
        : Objects.requireNonNull(Constants.of(constant, values::get));
  }

  private List<VarDef> restarted(List<VarDef> holders) {
    List<VarDef> all = new ArrayList<>();
    for (VarDef old : holders) {
      all.add(
          new VarDef(
              old.index(),
              old.name(),
              old.owner(),
              valueOf(old.expr()),
              old.expr(),
              old.words(),
              old.position()));
    }
    return all;
  }
}
