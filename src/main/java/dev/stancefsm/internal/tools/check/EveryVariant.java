package dev.stancefsm.internal.tools.check;

import dev.stancefsm.internal.compile.Compilation;
import dev.stancefsm.internal.compile.Compiler;
import dev.stancefsm.internal.compile.model.Model;
import dev.stancefsm.internal.compile.text.Finding;
import dev.stancefsm.internal.compile.text.Problems;
import dev.stancefsm.internal.compile.text.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** Checks each row of a definition's variants as well, and says once what several share. */
public final class EveryVariant {
  private record Shared(Finding first, List<String> rows) {}

  private EveryVariant() {}

  public static List<Finding> findings(
      Compilation compilation, Function<Compilation, List<Finding>> check) {
    List<Finding> findings = new ArrayList<>(check.apply(compilation));
    Model machine = compilation.model();
    if (machine == null || !machine.origin().variant().isEmpty()) {
      return findings;
    }
    Set<List<Object>> own = new HashSet<>();
    findings.forEach(finding -> own.add(key(finding)));
    Map<List<Object>, Shared> others = new LinkedHashMap<>();
    for (String row : machine.variants().rows().keySet()) {
      for (Finding finding :
          check.apply(compilation.as(Compiler.variant(machine, row, compilation.game())))) {
        if (!own.contains(key(finding)) && others.size() < Problems.MAX) {
          others
              .computeIfAbsent(key(finding), unused -> new Shared(finding, new ArrayList<>()))
              .rows
              .add(row);
        }
      }
    }
    for (Shared shared : others.values()) {
      Finding first = shared.first;
      String where =
          (shared.rows.size() == 1 ? "in the variant " : "in the variants ")
              + Words.list(shared.rows);
      findings.add(
          new Finding(
              first.code(),
              first.span(),
              where + ", " + first.message(),
              first.remedy(),
              first.fixes()));
    }
    return findings;
  }

  /** A message may hold a row's own numbers, so it does not count. */
  private static List<Object> key(Finding finding) {
    return List.of(finding.code(), finding.span().start());
  }
}
