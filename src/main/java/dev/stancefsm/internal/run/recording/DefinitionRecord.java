package dev.stancefsm.internal.run.recording;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Catalog;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.model.Origin;
import dev.stancefsm.internal.compile.model.Signature;
import dev.stancefsm.internal.compile.text.Limits;
import dev.stancefsm.internal.compile.text.Source;
import dev.stancefsm.internal.compile.value.ValueType;
import dev.stancefsm.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A definition as a recording holds it: its files, its overridden params and the game's types. */
record DefinitionRecord(Origin origin, List<Signature> signatures) {
  /** A kind or a type is stored as its place here, whatever becomes of its enum. */
  private static final List<Signature.Kind> KINDS =
      List.of(
          Signature.Kind.PREDICATE,
          Signature.Kind.NUMBER,
          Signature.Kind.TEXT,
          Signature.Kind.SWITCHER,
          Signature.Kind.ACTION,
          Signature.Kind.SENSOR);

  /** The variant is stored among the overrides, under a name that no param can have. */
  private static final String VARIANT = "";

  private static final List<ValueType> TYPES =
      List.of(ValueType.BOOLEAN, ValueType.NUMBER, ValueType.TEXT);

  static Bytes write(Model machine, Bytes out) {
    Origin origin = machine.origin();
    out.clear().one(Format.DEFINITION).number(origin.sources().size());
    for (Source source : origin.sources()) {
      out.text(source.name()).text(source.text());
    }
    Map<String, String> overrides = new LinkedHashMap<>(origin.overrides());
    if (!origin.variant().isEmpty()) {
      overrides.put(VARIANT, origin.variant());
    }
    out.number(overrides.size());
    overrides.forEach((name, value) -> out.text(name).text(value));
    out.number(machine.gameNames().size());
    for (Signature name : machine.gameNames()) {
      out.text(name.name()).number(KINDS.indexOf(name.kind())).number(name.parameters().size());
      for (ValueType type : name.parameters()) {
        out.number(TYPES.indexOf(type));
      }
      out.number(name.sensors().size());
      for (Signature sensor : name.sensors()) {
        out.text(sensor.name());
      }
    }
    return out;
  }

  static DefinitionRecord read(Cursor in) {
    List<Source> sources = new ArrayList<>();
    for (int left = in.below(Limits.NAMES); left > 0; left--) {
      sources.add(new Source(in.text(), in.text()));
    }
    if (sources.isEmpty()) {
      throw in.damaged("its definition has no file");
    }
    Map<String, String> overrides = new LinkedHashMap<>();
    for (int left = in.below(Limits.NAMES + 1); left > 0; left--) {
      overrides.put(in.text(), in.text());
    }
    Map<String, Signature> sensors = new HashMap<>();
    List<Signature> signatures = new ArrayList<>();
    for (int left = in.below(Limits.TOTAL_PARTS); left > 0; left--) {
      signatures.add(signature(in, sensors));
    }
    String variant = overrides.getOrDefault(VARIANT, "");
    overrides.remove(VARIANT);
    return new DefinitionRecord(new Origin(sources, overrides, variant), signatures);
  }

  private static Signature signature(Cursor in, Map<String, Signature> sensors) {
    String name = in.text();
    Signature.Kind kind = KINDS.get(in.below(KINDS.size()));
    List<ValueType> parameters = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      parameters.add(TYPES.get(in.below(TYPES.size())));
    }
    List<Signature> needs = new ArrayList<>();
    for (int left = in.count(); left > 0; left--) {
      needs.add(sensor(in.text(), sensors));
    }
    return kind == Signature.Kind.SENSOR
        ? sensor(name, sensors)
        : new Signature(name, kind, parameters, needs, "");
  }

  /** All mentions of a sensor must be one object, since lowering compares sensors by identity. */
  private static Signature sensor(String name, Map<String, Signature> sensors) {
    return sensors.computeIfAbsent(
        name, unused -> new Signature(name, Signature.Kind.SENSOR, List.of(), List.of(), ""));
  }

  /** Makes the machine again, touching no file. */
  Model machine() {
    Compilation compiled = Compiler.compile(origin, Catalog.of(signatures));
    Model machine = compiled.model();
    if (machine == null) {
      Problem first = compiled.problems().stream().filter(Problem::isError).findFirst().get();
      throw new BadRecording("the definition in the recording does not load: " + first.headline());
    }
    return machine;
  }
}
